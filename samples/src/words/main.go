// Counts, sorts and encodes made-up words. Writes words-cpu.pprof and words-heap.pprof.
//
//	go build -trimpath -o words main.go && ./words
package main

import (
	"encoding/json"
	"log"
	"os"
	"regexp"
	"runtime/pprof"
	"sort"
	"strconv"
	"strings"
)

type index struct{ counts map[string]int }

var vowels = regexp.MustCompile(`[aeiou]+[0-9]`)

func makeText(size int) string {
	var text strings.Builder
	for i := 0; i < size; i++ {
		text.WriteString(strconv.FormatInt(int64(i*7919%50021), 36) + " ")
	}
	return text.String()
}

func (ix *index) add(text string) {
	for _, word := range strings.Fields(text) {
		if !vowels.MatchString(word) {
			ix.counts[word]++
		}
	}
}

func (ix *index) ranked() []string {
	var words []string
	for word := range ix.counts {
		words = append(words, word)
	}
	sort.Slice(words, func(a, b int) bool { return words[a] < words[b] })
	return words
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	must(0, pprof.StartCPUProfile(must(os.Create("words-cpu.pprof"))))
	for round := 0; round < 30; round++ {
		ix := index{map[string]int{}}
		ix.add(makeText(100000))
		must(json.Marshal(ix.ranked()))
		must(json.Marshal(ix.counts))
	}
	pprof.StopCPUProfile()
	must(0, pprof.Lookup("allocs").WriteTo(must(os.Create("words-heap.pprof")), 0))
}
