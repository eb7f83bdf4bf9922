package orders

import (
	"encoding/json"
	"fmt"
	"strings"
)

type Order struct {
	ID    int
	Lines []string
}

var catalogue = map[string]string{}
var recent [4000]*Order

func LoadCatalogue() {
	for i := 0; i < 60000; i++ {
		catalogue[fmt.Sprint("sku-", i)] = strings.Repeat("d", 200)
	}
}

func Parse(id int) *Order {
	var o Order
	json.Unmarshal([]byte(fmt.Sprintf(`{"ID":%d,"Lines":["%s"]}`, id, strings.Repeat("x", 2000))), &o)
	recent[id%len(recent)] = &o
	return &o
}
