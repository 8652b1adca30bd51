// These package real bundles. In one process they share the start of the SQL parser and the schemas, which is most
// of their cost.
import './trace-cases.js';
import './impact-cases.js';
import './diff-cases.js';
import './reply-cases.js';
import './export-cases.js';
import './possible-cases.js';
import './same-filing-cases.js';
import './printed-cases.js';
