// All the tests that need a browser, in one process so that they share it. See launch.js.
import "./cases/basics.js";
import "./cases/search.js";
import "./cases/reach.js";
import "./cases/callers.js";
import "./cases/command.js";
import "./cases/findings.js";
import "./cases/time.js";
import "./cases/steps.js";
import "./cases/diff.js";
import "./cases/comfort.js";
import "./cases/sharing.js";
import "./cases/figures.js";
import "./cases/index.js";
