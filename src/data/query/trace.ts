// Follows the files' columns through a statement's aliases, subqueries and CTEs, and checks each use of them.
import {
  type AstNode,
  type CommonTableExpr,
  type Expr,
  type FromClause,
  type FunctionCallExpr,
  type OneSelect,
  type Operator,
  type Select,
  type SelectTable,
  traverse,
} from 'sqlite3-parser';
import { type Column, foldName, type QueryTable, tableNamed } from './catalog';
import { checkTextUse, checkUse, type Use } from './misuse';

/**
 * The columns whose values an expression can have. `copied`: nothing was done to them on the way.
 * `asText`: a function has made text of the number or the date.
 */
type Flow = { column: Column; copied: boolean; asText?: boolean }[];

interface Output {
  name: string;
  flow: Flow;
  relation?: string;
  /** A join's USING names it, so `*` has it only once. */
  shared?: boolean;
}

interface Scope {
  /** The nearest first. */
  levels: Output[][];
  ctes: Map<string, Output[]>;
}

export interface Trace {
  /** The columns that the statement names. */
  named: Set<Column>;
  /** For each column of the result, those that it is a copy of. */
  copies: Column[][];
}

const NATURAL = 4;
const ARITHMETIC: Operator[] = ['Add', 'Subtract', 'Multiply', 'Divide', 'Modulus'];
const EQUALITIES: Operator[] = ['Equals', 'NotEquals', 'Is', 'IsNot'];
const MIRRORED: Partial<Record<Operator, Operator>> = {
  Less: 'Greater',
  Greater: 'Less',
  LessEquals: 'GreaterEquals',
  GreaterEquals: 'LessEquals',
};
const COMPUTING =
  /^(sum|total|avg|round|abs|sign|ceil(ing)?|floor|trunc|mod|pow(er)?|sqrt|exp|ln|log\d*|median|percentile\w*)$/;
const DATING = /^(date|time|datetime|julianday|unixepoch|strftime|timediff)$/;
const CHOOSING = /^(coalesce|ifnull|nullif|iif|if|min|max|lag|lead|(first|last|nth)_value)$/;
const CLEANING = /^(replace|[lr]?trim|substr(ing)?|lower|upper)$/;

function literalOf(expr: Expr | undefined): string | number | undefined {
  if (expr?.type === 'UnaryExpr') return literalOf(expr.expr);
  if (expr?.type === 'NumericLiteral') return Number(expr.value);
  return expr?.type === 'StringLiteral' ? expr.value : undefined;
}

function changed(flow: Flow): Flow {
  return flow.map((source) => ({ ...source, copied: false }));
}

function madeText(flow: Flow): Flow {
  return changed(flow).flatMap((source) => {
    if (source.column.kind === 'text') return [];
    // Cleaning a column by hand does not make it clear.
    return source.column.kind === 'unclear' ? source : { ...source, asText: true };
  });
}

function check(flow: Flow, use: Use): Flow {
  for (const { column, asText } of flow) (asText ? checkTextUse : checkUse)(column, use);
  return flow;
}

/** A flow would otherwise double with each CTE that reads the one before it twice. */
function merged(flow: Flow): Flow {
  return flow.filter(
    (one, at) =>
      flow.findIndex(
        (other) => other.column === one.column && other.copied === one.copied && other.asText === one.asText,
      ) === at,
  );
}

function define({ ctes }: Scope, { tblName, columns }: CommonTableExpr, outputs: Output[]): void {
  const renamed = outputs.map(({ name, flow }, at) => ({ name: columns?.[at]?.colName.text ?? name, flow }));
  ctes.set(foldName(tblName.text), renamed);
}

class Tracer {
  readonly named = new Set<Column>();

  constructor(private readonly tables: QueryTable[]) {}

  select(
    { with: prelude, select, compounds = [], orderBy = [] }: Select,
    outer: Scope,
    cte?: CommonTableExpr,
  ): Output[] {
    const scope = { ...outer, ctes: new Map(outer.ctes) };
    for (const inner of prelude?.ctes ?? []) define(scope, inner, this.select(inner.select, scope, inner));
    const first = this.#core(select, scope);
    // A recursive CTE reads its own first part.
    if (cte) define(scope, cte, first.outputs);
    const others = compounds.map((part) => this.#core(part.select, scope).outputs);
    const outputs = first.outputs.map(({ name, flow }, at) => ({
      name,
      flow: merged([...flow, ...others.flatMap((other) => other[at]?.flow ?? [])]),
    }));
    for (const { expr } of orderBy) {
      const place = expr.type === 'NumericLiteral' ? outputs[Number(expr.value) - 1] : undefined;
      check(place?.flow ?? this.#flow(expr, { ...scope, levels: [outputs, ...first.inner.levels] }), { as: 'order' });
    }
    return outputs;
  }

  #core(core: OneSelect, scope: Scope): { outputs: Output[]; inner: Scope } {
    if (core.type === 'SelectValues') {
      this.#within(core, scope);
      const outputs = core.values[0]?.values.map((_, at) => ({ name: `column${at + 1}`, flow: [] })) ?? [];
      return { outputs, inner: scope };
    }
    const inputs = this.#from(core.from, scope);
    const reading = { ...scope, levels: [inputs, ...scope.levels] };
    const outputs = core.columns.flatMap((item): Output[] => {
      if (item.type === 'StarResultColumn') return inputs.filter(({ shared }) => !shared);
      if (item.type === 'TableStarResultColumn')
        return inputs.filter(({ relation }) => relation === foldName(item.table.text));
      const { expr, alias } = item;
      const own = expr.type === 'Id' ? expr.name : expr.type === 'QualifiedExpr' ? expr.column.text : '';
      return [{ name: alias?.name.text ?? own, flow: merged(this.#flow(expr, reading)) }];
    });
    const inner = { ...scope, levels: [inputs, outputs, ...scope.levels] };
    for (const expr of [core.whereClause, core.having, ...(core.groupBy ?? [])]) if (expr) this.#flow(expr, inner);
    for (const window of core.windowClause ?? []) this.#within(window, inner);
    return { outputs, inner };
  }

  #from(from: FromClause | undefined, scope: Scope): Output[] {
    const inputs = from?.select ? this.#relation(from.select, scope) : [];
    for (const { table, constraint, operator } of from?.joins ?? []) {
      const joined = this.#relation(table, { ...scope, levels: [inputs, ...scope.levels] });
      const isNatural = operator.type === 'TypedJoinJoinOperator' && (operator.joinType ?? 0) & NATURAL;
      const shared =
        constraint?.type === 'UsingJoinConstraint'
          ? constraint.columns.map(({ text }) => text)
          : isNatural
            ? inputs.map(({ name }) => name)
            : [];
      const isShared = ({ name }: Output): boolean => shared.some((other) => foldName(other) === foldName(name));
      inputs.push(...joined.map((output) => ({ ...output, shared: isShared(output) })));
      if (constraint?.type === 'OnJoinConstraint')
        this.#flow(constraint.expr, { ...scope, levels: [inputs, ...scope.levels] });
    }
    return inputs;
  }

  #relation(table: SelectTable, scope: Scope): Output[] {
    const called = (outputs: Output[], name = ''): Output[] =>
      outputs.map((output) => ({
        name: output.name,
        flow: output.flow,
        relation: foldName(table.alias?.name.text ?? name),
      }));
    if (table.type === 'SubSelectTable') return this.#from(table.from, scope);
    if (table.type === 'SelectSelectTable') return called(this.select(table.select, scope));
    const name = table.tblName.objName.text;
    const columns = tableNamed(this.tables, name)?.typed ?? [];
    const stored = columns.map((column) => ({ name: column.name, flow: [{ column, copied: true }] }));
    return called(scope.ctes.get(foldName(name)) ?? stored, name);
  }

  #lookUp(name: string, relation: string | undefined, { levels }: Scope): Flow {
    const isIt = (output: Output): boolean =>
      foldName(output.name) === foldName(name) && (relation === undefined || output.relation === foldName(relation));
    const flow = levels.flat().find(isIt)?.flow ?? [];
    for (const { column } of flow) this.named.add(column);
    return flow;
  }

  #flow(expr: Expr, scope: Scope): Flow {
    const of = (inner: Expr | undefined): Flow => (inner ? this.#flow(inner, scope) : []);
    const compare = (left: Expr, operator: Operator, right: Expr): void => {
      const [a, b] = [of(left), of(right)];
      check(a, comparison(operator, right, b));
      check(b, comparison(MIRRORED[operator] ?? operator, left, a));
    };
    switch (expr.type) {
      case 'Id':
        return this.#lookUp(expr.name, undefined, scope);
      case 'QualifiedExpr':
        return this.#lookUp(expr.column.text, expr.table.text, scope);
      case 'ParenthesizedExpr':
        return expr.exprs.flatMap(of);
      case 'CollateExpr':
        return of(expr.expr);
      case 'SubqueryExpr':
        return changed(this.select(expr.select, scope)[0]?.flow ?? []);
      case 'FunctionCallExpr':
        return this.#call(expr, scope);
      case 'CaseExpr':
        for (const { when } of expr.whenThenPairs) expr.base ? compare(expr.base, 'Equals', when) : of(when);
        return changed([...expr.whenThenPairs.flatMap(({ then }) => of(then)), ...of(expr.elseExpr)]);
      case 'CastExpr':
        if (/char|clob|text|blob/i.test(expr.typeName?.name ?? '')) return changed(of(expr.expr));
        check(of(expr.expr), { as: 'number' });
        break;
      case 'UnaryExpr':
        if (expr.op === 'Positive') return of(expr.expr);
        check(of(expr.expr), { as: 'number' });
        break;
      case 'BinaryExpr':
        if (EQUALITIES.includes(expr.op) || MIRRORED[expr.op]) compare(expr.left, expr.op, expr.right);
        else if (ARITHMETIC.includes(expr.op)) check([...of(expr.left), ...of(expr.right)], { as: 'number' });
        else this.#within(expr, scope);
        break;
      case 'BetweenExpr':
        compare(expr.lhs, 'GreaterEquals', expr.start);
        compare(expr.lhs, 'LessEquals', expr.end);
        break;
      case 'InListExpr':
        for (const item of expr.rhs ?? []) compare(expr.lhs, 'Equals', item);
        break;
      case 'LikeExpr':
        of(expr.rhs);
        check(of(expr.lhs), { as: 'pattern', pattern: String(literalOf(expr.rhs) ?? '%') });
        break;
      default:
        this.#within(expr, scope);
    }
    return [];
  }

  #call({ name: id, args = [], orderBy, filterOver }: FunctionCallExpr, scope: Scope): Flow {
    const name = foldName(id.name);
    const flows = args.map((arg) => this.#flow(arg, scope));
    const [first = []] = flows;
    for (const tail of [orderBy, filterOver]) if (tail) this.#within(tail, scope);
    if (COMPUTING.test(name)) check(flows.flat(), { as: 'number' });
    const dates = name === 'timediff' ? flows.flat() : (flows[name === 'strftime' ? 1 : 0] ?? []);
    if (DATING.test(name)) check(dates, { as: 'date' });
    if (name === 'min' || name === 'max') check(flows.flat(), { as: 'order' });
    if (name.startsWith('substr'))
      check(first, { as: 'spelling', from: Number(literalOf(args[1])), length: Number(literalOf(args[2])) });
    if (name === 'instr' || (name === 'replace' && /^[./]$/.test(String(literalOf(args[1])))))
      check(first, { as: 'spelling' });
    if (/^(printf|format)$/.test(name) && /%[^%a-z]*[dfeg]/.test(String(literalOf(args[0]))) && args.length === 2)
      check(flows.flat(), { as: 'number' });
    if (CLEANING.test(name)) return madeText(first);
    if (name === 'strftime') return madeText(dates.filter(({ column }) => column.kind === 'date'));
    return CHOOSING.test(name) ? changed(flows.flat()) : [];
  }

  /** Visits the expressions in a node that has no rule of its own. */
  #within(node: AstNode, scope: Scope): void {
    traverse(node, {
      enter: (child) => {
        if (child === node) return 'continue';
        if (child.type === 'Select') this.select(child, scope);
        else if (child.type === 'SortedColumn') check(this.#flow(child.expr, scope), { as: 'order' });
        else if (child.type === 'Id' || child.type.endsWith('Expr')) this.#flow(child as Expr, scope);
        else return 'continue';
        return 'skip';
      },
    });
  }
}

function comparison(operator: Operator, other: Expr, flow: Flow): Use {
  return {
    as: 'comparison',
    ordered: !EQUALITIES.includes(operator),
    endsRange: operator !== 'Less' && operator !== 'GreaterEquals',
    literal: literalOf(other),
    columns: flow.flatMap(({ column, asText }) => (asText ? [] : column)),
  };
}

/** Throws a `SqlError` at a use that SQLite would answer wrongly. */
export function trace(select: Select, tables: QueryTable[]): Trace {
  const tracer = new Tracer(tables);
  const outputs = tracer.select(select, { levels: [], ctes: new Map() });
  return {
    named: tracer.named,
    copies: outputs.map(({ flow }) => flow.flatMap(({ column, copied }) => (copied ? column : []))),
  };
}
