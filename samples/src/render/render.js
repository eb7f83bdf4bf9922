// Formats made-up orders as a table, for render.cpuprofile.
//
//   node --cpu-prof --cpu-prof-name=render.cpuprofile render.js
const util = require('node:util');

function makeOrders(count) {
  return Array.from({length: count}, (_, id) => ({id, item: `part ${id * 7919 % 1009}`, price: id % 97}));
}

class Table {
  constructor(rows) {
    this.rows = structuredClone(rows);
  }

  sortBy(key) {
    this.rows.sort((a, b) => a[key].localeCompare(b[key]));
    return this;
  }

  render() {
    return this.rows.map(row => util.inspect(row) + new URLSearchParams(row)).join('\n');
  }
}

console.log(new Table(makeOrders(50000)).sortBy('item').render().length);
