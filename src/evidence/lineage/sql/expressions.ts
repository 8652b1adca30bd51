import { REMOVED } from '../../../base/credentials.js';
import { asArray, asObject, asText, type JsonObject } from '../../../base/json.js';
import type { Role } from '../../../format/generated/types.js';
import { unknownCall } from './calls.js';
import { type Arm, armsOf } from './constants.js';
import { type Dialect, nameKey } from './dialects.js';
import { AGGREGATES, OPERATIONS, SESSION_VALUES, UNIT_FIRST, UNITS } from './node-kinds.js';
import { packedBy, partOf, picksPart } from './packing.js';
import { pickOnce, stepWithFate } from './picking.js';
import { notUnderstood, unknownFunction, unknownPositions } from './problems.js';
import { ALL_ROWS, type Fate } from './row-pick.js';
import { type Choices, resolvePath, type Scope, sourcesCalled } from './scope.js';
import { type Link, leaf, link, type Step } from './steps.js';
import {
  containsNode,
  functionName,
  isQuery,
  nameOf,
  namesOf,
  nodeOf,
  pathOf,
  type SyntaxNode,
} from './syntax-tree.js';
import { everyColumn, isRest } from './tables.js';

interface Walk {
  scope: Scope;
  role: Role;
  /** Parameters of the lambdas around this node. */
  locals: readonly string[];
  links: Link[];
}

/** Operands that choose or order rather than supply the value, by the field that holds them. */
const FIELD_ROLES = new Map<string, Role>([
  ['filter', 'filter'],
  ['order_by', 'window'],
  ['having_max', 'condition'],
  ['if_func.condition', 'condition'],
  ['sum_if.condition', 'condition'],
  ['count_if.this', 'condition'],
  ['nvl2.this', 'condition'],
  ['null_if.expression', 'condition'],
  ['arg_max.expression', 'condition'],
  ['arg_min.expression', 'condition'],
  ['lag.offset', 'window'],
  ['lead.offset', 'window'],
  ['nth_value.offset', 'window'],
]);

/** These can read a quoted name as a pattern for several columns. */
const COLUMN_PATTERNS = ['hive', 'spark', 'databricks'];
/** Teradata's running sums take a value, and then the order of its rows. */
const ORDERED_BY_ARGUMENTS = ['csum', 'mavg', 'mdiff', 'msum'];
const CHOOSES_BY_POSITION = ['choose', 'elt', 'decode'];
const SEQUENCE_VALUES = ['NEXTVAL', 'CURRVAL'];

/** Whether an argument is only tested, for functions that the parser gives as a name and a list. */
function isTested(name: string, at: number, count: number): boolean {
  if (['if', 'iff', 'iif', 'nvl2', 'countif', 'count_if', 'choose'].includes(name)) return at === 0;
  if (['nullif', 'max_by', 'min_by', 'arg_max', 'arg_min'].includes(name)) return at === 1;
  return name === 'decode' && count > 2 && (at === 0 || (at % 2 === 1 && at < count - 1));
}

/** The columns, subqueries and rows that an expression uses. */
export function linksOf(expression: unknown, scope: Scope, role: Role = 'value'): Link[] {
  const links: Link[] = [];
  visit(expression, { scope, role, locals: [], links });
  return links;
}

function as(walk: Walk, role: Role | undefined): Walk {
  return role && walk.role === 'value' ? { ...walk, role } : walk;
}

function use(walk: Walk, to: Step): void {
  walk.links.push(link(to, walk.role));
}

function visit(value: unknown, walk: Walk): void {
  if (typeof value !== 'object' || value === null) return;
  const node = nodeOf(value);
  const path = pathOf(node, walk.scope.context.dialect);
  if (node.kind === '') for (const child of Object.values(value)) visit(child, walk);
  else if (path) visitPath(path, node, walk);
  else if (isQuery(value)) visitSubquery(value, walk);
  else if (picksPart(node)) visitPart(node, walk);
  else if (walk.scope.choices && walk.role === 'value') visitChoice(node, walk, walk.scope.choices);
  else visitNode(node, walk);
}

/** Under a pick, a CASE takes its value only from the arms that the picked rows can take. */
function visitChoice(node: SyntaxNode, walk: Walk, choices: Choices): void {
  const arms = armsOf(node);
  if (arms) visitArms(arms, choices.fatesOf(arms), walk);
  else if (CHOOSES_BY_POSITION.includes(functionName(node)) && choices.selects(node.body))
    withFate('possible', walk, (inner) => visitNode(node, inner));
  else visitNode(node, walk);
}

function visitArms(arms: readonly Arm[], fates: readonly Fate[], walk: Walk): void {
  const last = fates.findLastIndex((fate) => fate !== 'out');
  arms.slice(0, last + 1).forEach(({ condition, result }, at) => {
    visit(condition, as(walk, 'condition'));
    if (fates[at] !== 'out') withFate(fates[at], walk, (inner) => visit(result, inner));
  });
}

function withFate(fate: Fate | undefined, walk: Walk, visitInner: (inner: Walk) => void): void {
  const links: Link[] = [];
  visitInner({ ...walk, links });
  for (const { to, role } of links) walk.links.push(link(stepWithFate(to, fate), role));
}

function visitNode(node: SyntaxNode, walk: Walk): void {
  const unknown = unknownCall(node, walk.scope.context.dialect);
  // A setting that only selects rows is a parameter by another name.
  const isParameter = unknown === 'current_setting' && walk.role === 'filter';
  const packs = packedBy(node);
  if (packs) use(walk, leaf({ packs }));
  if (unknown && !isParameter && unknown !== 'nextval') use(walk, unknownFunction(unknown));
  else (SPECIAL.get(node.kind) ?? visitOperation)(node, walk);
}

function visitPart(node: SyntaxNode, walk: Walk): void {
  const links: Link[] = [];
  visitNode(node, { ...walk, links });
  const mayChoose = walk.scope.choices?.selects(node.body);
  walk.links.push(link(stepWithFate(partOf(links), mayChoose ? 'possible' : 'certain')));
}

/** Whether a bare word is a value of the session or a parameter, and so no column. */
function isSetting(word: string, { grammar }: Dialect): boolean {
  const name = word.toLowerCase();
  if (name === 'user') return ['postgresql', 'oracle', 'tsql'].includes(grammar);
  return name.startsWith('@') || SESSION_VALUES.has(name);
}

function visitPath(path: string[], { body }: SyntaxNode, walk: Walk): void {
  const { dialect } = walk.scope.context;
  const [first = ''] = path;
  if (walk.locals.includes(nameKey(first, dialect))) return;
  const bare = path.length === 1 && !asObject(body.name).quoted;
  if (bare && isSetting(first, dialect)) {
    useVariable(first, walk);
    return;
  }
  if (path.length > 1 && dialect.folds === 'upper' && SEQUENCE_VALUES.includes(path.at(-1) ?? '')) return;
  if (path.some((part) => /^[#$]\d+$/.test(part))) use(walk, notUnderstood(`the column position ${path.join('.')}`));
  else if (path.includes(REMOVED)) use(walk, notUnderstood('a name that screening withheld'));
  else if (COLUMN_PATTERNS.includes(dialect.grammar) && /[*+?|]/.test(path.join('')))
    use(walk, notUnderstood(`the column pattern ${path.join('.')}`));
  else use(walk, resolvePath(path, walk.scope));
}

/** A variable that the script does not set is a parameter, and so a constant. */
function useVariable(name: string, walk: Walk): void {
  const value = walk.scope.context.variable(name);
  if (value) use(walk, value);
  else if (name.startsWith('@@')) use(walk, notUnderstood(`the system variable ${name}`));
}

function visitSubquery(query: unknown, walk: Walk): void {
  const whole = walk.scope.context.query(query, walk.scope);
  const table = (walk.scope.choices && pickOnce(whole, ALL_ROWS)?.table) ?? whole;
  use(walk, table.slots.some(isRest) ? unknownPositions('A subquery with *', table.slots) : everyColumn(table.slots));
}

function visitOperation(node: SyntaxNode, walk: Walk): void {
  const { kind, body } = node;
  const name = functionName(node);
  if (!OPERATIONS.has(kind) && !AGGREGATES.has(kind)) {
    use(walk, notUnderstood(`"${name.replaceAll('_', ' ')}"`));
    return;
  }
  const operands = [body.this, body.args];
  const countsRows = name === 'count_if' || !containsNode(operands, (inner) => inner.kind === 'column');
  if (AGGREGATES.has(kind) && countsRows) useRows(operands, walk);
  for (const [field, child] of Object.entries(body)) {
    if (field === 'args') visitArguments(name, asArray(child), walk);
    else if (name !== 'count' || nodeOf(child).kind !== 'star')
      visit(child, as(walk, FIELD_ROLES.get(`${kind}.${field}`) ?? FIELD_ROLES.get(field)));
  }
}

function useRows([operand]: unknown[], walk: Walk): void {
  const table = nameOf(nodeOf(operand).body.table, walk.scope.context.dialect);
  const named = nodeOf(operand).kind === 'star' && table ? sourcesCalled(walk.scope, table.split('.')) : [];
  for (const source of named.length > 0 ? named : walk.scope.sources) use(walk, source.table.count);
}

function visitArguments(name: string, args: unknown[], walk: Walk): void {
  args.forEach((argument, at) => {
    const word = pathOf(nodeOf(argument), walk.scope.context.dialect)?.join('.').toLowerCase() ?? '';
    const { grammar } = walk.scope.context.dialect;
    if (at === 0 && args.length === 3 && UNIT_FIRST.has(name) && UNITS.has(word) && grammar !== 'bigquery') return;
    // MySQL names the type second.
    if (at === 1 && name === 'convert' && grammar === 'mysql') return;
    if (at === 1 && name === 'trunc' && UNITS.has(word)) use(walk, notUnderstood(`${word} as a unit or a column`));
    else if (at > 0 && ORDERED_BY_ARGUMENTS.includes(name)) visit(argument, as(walk, 'window'));
    else visit(argument, as(walk, isTested(name, at, args.length) ? 'condition' : undefined));
  });
}

function visitWindow(window: JsonObject, walk: Walk, seen: readonly JsonObject[]): void {
  const { window_name: base, ...clauses } = window;
  visit(Object.values(clauses), as(walk, 'window'));
  const { dialect } = walk.scope.context;
  const key = (identifier: unknown) => nameKey(nameOf(identifier, dialect) ?? '', dialect);
  if (!base) return;
  const named = walk.scope.windows?.find(({ name }) => key(name) === key(base));
  if (named && !seen.includes(named)) visitWindow(asObject(named.spec), walk, [...seen, named]);
  else use(walk, notUnderstood(`the undefined window ${key(base)}`));
}

const SIGNS = new Map([
  ['Dollar', '$'],
  ['At', '@'],
  ['DoubleAt', '@@'],
]);
const CONCATENATING = ['list_agg', 'listagg', 'string_agg', 'group_concat', 'array_agg'];

const SPECIAL = new Map<string, (node: SyntaxNode, walk: Walk) => void>(
  Object.entries<(node: SyntaxNode, walk: Walk) => void>({
    case({ body: { operand, whens, ...others } }, walk) {
      visit(operand, as(walk, 'condition'));
      for (const [test, result] of asArray(whens).map(asArray)) {
        visit(test, as(walk, 'condition'));
        visit(result, walk);
      }
      visit(Object.values(others), walk);
    },
    window_function({ body: { over, keep, ...others } }, walk) {
      visit(asObject(keep).order_by, as(walk, 'condition'));
      visit(Object.values(others), walk);
      visitWindow(asObject(over), walk, []);
    },
    // A percentile takes its values from the ordering; a list only takes its order.
    within_group({ body }, walk) {
      const ordersOnly = CONCATENATING.includes(functionName(nodeOf(body.this)));
      const inner = nodeOf(body.this);
      visit(ordersOnly ? body.this : { function: { ...inner.body, name: functionName(inner) } }, walk);
      visit(body.order_by, as(walk, ordersOnly ? 'window' : undefined));
    },
    filter({ body }, walk) {
      visit(body.this, walk);
      visit(body.expression, as(walk, 'filter'));
    },
    exists({ body }, walk) {
      use(walk, walk.scope.context.query(body.this, walk.scope).rows);
    },
    lambda({ body }, walk) {
      const { dialect } = walk.scope.context;
      const parameters = namesOf(body.parameters, dialect).map((name) => nameKey(name, dialect));
      visit(body.body, { ...walk, locals: [...walk.locals, ...parameters] });
    },
    dot({ body }, walk) {
      if (asObject(body.field).name === '*') use(walk, notUnderstood('the expansion of a structure with .*'));
      else visit(body.this, walk);
    },
    var({ body }, walk) {
      if (String(body.this).toUpperCase() === 'DEFAULT') use(walk, notUnderstood("a column's default"));
    },
    method_call({ body }, walk) {
      visit(body.args, walk);
    },
    parameter({ body }, walk) {
      const isColumn = ['snowflake', 'generic'].includes(walk.scope.context.dialect.grammar) && body.index;
      const name = asText(body.name) ?? '';
      if (isColumn) use(walk, notUnderstood(`the column position $${body.index}`));
      // Hive and Spark put the text of `${name}` into the SQL, and it may name a column.
      else if (body.style === 'DollarBrace' && walk.role === 'value')
        use(walk, notUnderstood(`the substitution of ${name}`));
      else useVariable(`${SIGNS.get(String(body.style)) ?? ''}${name}`, walk);
    },
  }),
);
