package main

import (
	"net/http"
	_ "net/http/pprof"
	"time"

	"example.com/depot/audit"
	"example.com/depot/orders"
)

func handle(id int) {
	audit.Note(id, orders.Parse(id))
	audit.Settle(id)
}

func main() {
	go http.ListenAndServe("localhost:6060", nil)
	orders.LoadCatalogue()
	for id, end := 0, time.Now().Add(14*time.Second); time.Now().Before(end); id++ {
		handle(id)
		if id%100 == 0 {
			time.Sleep(10 * time.Millisecond)
		}
	}
}
