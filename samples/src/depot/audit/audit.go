package audit

import "encoding/json"

var pending = map[int][]byte{}

func Note(id int, what any) {
	text, _ := json.Marshal(what)
	pending[id] = text
}

func Settle(id int) {
	if id%5 != 0 {
		delete(pending, id)
	}
}
