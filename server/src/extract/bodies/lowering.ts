/** Turns a function's syntax into `Code`, noting what each statement reads and writes. */
import { hashText } from '../../model/hash';
import type { SyntaxNode } from '../syntax';
import { type Access, type Code, codeOf, Ordering, type OuterWrite, type Variable, variableOf } from './code';
import { Scopes } from './scopes';
import { type BodySyntax, descend, operatorOf, type Roles } from './syntax';

const Label = { Block: 1, Name: 2, Constant: 3, Key: 4, Pair: 5, Tuple: 6 } as const;
const UPDATE = /^(?:\+\+|--|(?:[-+*/%&|^.?]{1,2}|<<|>>>?)=)$/;
const OPERATOR = /^(?:[-+*/%&|^<>?]+=?|[=!]==?|!|and|or|not|in|is)$/;
/** Keywords that say nothing of what the code does. */
const SPELLING = /^(?:const|let|var|val|then|end|do|\$|\?\.)$/;
const MUTATOR =
  /^(?:append|extend|insert|push|unshift|add|put|set|enqueue|store|emplace|clear|update|sort|reverse)(?:_?(?:back|front|left|all|range|last|first))?$/i;
/** They change their receiver, and tell what it held. */
const TAKER =
  /^(?:pop\w*|shift|splice|remove|delete|discard|erase|dequeue|poll|setdefault|fetch_\w+|\w+AndGet)$/i;
const ADVANCER = /^(?:next|read|take|consume|advance|recv)/i;
/** Constants that some grammars read as names. */
const WORD_CONSTANT = /^(?:true|false|null)$/;

type Mode = 'reads' | 'declares' | 'assigns';

/** `a.b[i].c()`, taken apart. */
interface Path {
  root: SyntaxNode | undefined;
  members: SyntaxNode[];
}

export class Lowering {
  readonly scopes = new Scopes();
  readonly outerWrites: OuterWrite[] = [];
  readonly outers: SyntaxNode[] = [];
  readonly used = new Set<Variable>();
  /** The names of types and keys. */
  readonly words: string[] = [];

  readonly partsRead: [owner: SyntaxNode, member: SyntaxNode][] = [];
  /** The parameter, if any, through which the function reaches the state of its class. */
  ownClass: Variable | undefined;
  statements = 0;
  logic = 0;
  private readonly accesses: Access[] = [];
  /** A jump writes it, and all that must stay on its side of a jump reads it. */
  private readonly control = variableOf('', 'local');
  private readonly receiver = variableOf('', 'outside');

  constructor(
    private readonly syntax: BodySyntax,
    private readonly roles: Roles,
  ) {}

  /** A body that is one expression is read as a block of it. */
  body(node: SyntaxNode): Code {
    return this.block([node]);
  }

  private block(nodes: readonly SyntaxNode[]): Code {
    const [ordering, statements] = [new Ordering(), [] as Code[]];
    const listed = this.statementsIn(nodes);
    for (const node of listed) {
      const from = this.accesses.length;
      const statement = this.lower(node, 'reads', true);
      ordering.add(statement, this.accesses.slice(from));
      statements.push(statement);
      this.statements++;
    }
    return { ...codeOf(Label.Block, statements), isBlock: true };
  }

  /** Without what does nothing, such as a docstring. */
  statementsIn(nodes: readonly SyntaxNode[]): SyntaxNode[] {
    const { roles } = this;
    const [only] = nodes;
    if (only && nodes.length === 1 && roles.is(only, 'blocks')) return this.statementsIn(only.children);
    if (only?.first && nodes.length === 1 && roles.is(only, 'wrappers') && roles.is(only.first, 'blocks'))
      return this.statementsIn(only.children);
    const isIdle = ({ type, first }: SyntaxNode): boolean =>
      type.endsWith('statement') && first !== undefined && roles.is(first, 'constants');
    return nodes.filter((it) => !roles.isIgnored(it) && !(roles.is(it, 'wrappers') && isIdle(it)));
  }

  private lower(node: SyntaxNode, mode: Mode, isStatement = false): Code {
    const { roles } = this;
    if (roles.is(node, 'names')) return this.name(node, mode);
    if (roles.is(node, 'constants')) return this.constant(node);
    if (roles.is(node, 'shorthands')) return codeOf(Label.Pair, [this.key(node), this.name(node, mode)]);
    if (roles.is(node, 'blocks')) {
      const block = this.scopes.inside(() => this.block(node.children));
      return block.children.length === 1 ? (block.children[0] ?? block) : block;
    }
    const kept = node.children.filter((it) => !roles.isIgnored(it));
    const [only] = kept;
    if (only && kept.length === 1) {
      if (roles.is(node, 'wrappers')) return this.lower(only, mode, isStatement);
      if (operatorOf(node) === '-' && roles.is(only, 'constants')) return this.constant(node);
    }
    for (const name of roles.is(node, 'outers') ? kept : []) {
      this.scopes.keepOutside(name.text);
      if (node.has('global')) this.outers.push(name);
    }
    const opens = roles.is(node, 'loops') || roles.is(node, 'functions') || roles.is(node, 'branches');
    return opens ? this.scopes.inside(() => this.inner(node, mode)) : this.inner(node, mode, isStatement);
  }

  private inner(node: SyntaxNode, outerMode: Mode, isStatement = false): Code {
    const { roles } = this;
    const member = roles.childIn(node, 'members');
    const isCall = roles.is(node, 'calls');
    const isPath = member !== undefined || isCall || roles.is(node, 'accesses');
    const operator = operatorOf(node);
    const isUpdate = UPDATE.test(operator);
    const from = this.accesses.length;
    const children = this.children(node, isPath ? 'reads' : outerMode);
    if (member && !isCall && this.accesses.length === from + 1) this.narrow(from, node, member);
    if (isPath || isUpdate) this.touch(this.control, false);
    if (isCall) this.noteCall(node, isStatement);
    else if (isPath && outerMode === 'assigns') this.assign(node, false);
    if (isUpdate && node.first) this.assign(node.first, true);
    if (roles.is(node, 'jumps')) this.touch(this.control, true);
    if (OPERATOR.test(operator) || roles.isChoice(node)) this.logic++;
    if (children.length === 2 && children[0]?.label === Label.Key && !isPath)
      return codeOf(Label.Pair, children);
    if (roles.is(node, 'tuples')) return codeOf(Label.Tuple, children);
    const words = node.children.length > 0 ? node.tokens?.filter((it) => !SPELLING.test(it)) : node.tokens;
    const isOperator = node.field === 'operator';
    return codeOf(hashText(`${node.type} ${isOperator ? node.text : (words?.join(' ') ?? '')}`), children);
  }

  private children(node: SyntaxNode, outerMode: Mode): Code[] {
    const { roles } = this;
    const children: Code[] = [];
    const isLate = !roles.is(node, 'loops') && !roles.is(node, 'functions') && !roles.is(node, 'branches');
    const late: [at: number, node: SyntaxNode, mode: Mode][] = [];
    node.children.forEach((child, at) => {
      const slot = roles.slotOf(node, at);
      if (roles.isIgnored(child)) this.words.push(child.text);
      else if (slot === 'members') children.push(this.variable(this.scopes.member(child.text)));
      else if (slot === 'keys' && child.children.every((it) => it.children.length === 0))
        children.push(this.key(child));
      else if (slot === 'declares' || slot === 'assigns') {
        // In `let x = x + 1` the value is read before the name has its new meaning.
        if (isLate) late.push([children.push(codeOf(0)) - 1, child, slot]);
        else children.push(this.lower(child, slot));
      } else {
        const isValue = at > 0 && (child.field === 'right' || (child.field === 'value' && node.has('=')));
        children.push(this.lower(child, isValue ? 'reads' : outerMode));
      }
    });
    for (const [at, child, mode] of late) children[at] = this.lower(child, mode);
    return children;
  }

  private name(node: SyntaxNode, mode: Mode): Code {
    const { scopes } = this;
    const { text } = node;
    if (WORD_CONSTANT.test(text)) return this.constant(node);
    const known = scopes.all.length;
    const declares = mode === 'assigns' && this.syntax.assignmentDeclares;
    const variable =
      mode === 'declares' ? scopes.declare(text) : declares ? scopes.assigned(text) : scopes.meaningOf(text);
    this.touch(variable, mode !== 'reads');
    if (mode !== 'declares') this.used.add(variable);
    if (mode === 'assigns' && variable.kind === 'outside')
      this.outerWrites.push({ names: [node], how: 'assigns', alsoReads: false });
    const isNew = variable.kind === 'local' && scopes.all.length > known;
    if (mode === 'assigns' && !isNew) this.touch(this.control, false);
    return this.variable(variable);
  }

  private variable(variable: Variable): Code {
    return { ...codeOf(Label.Name), variable };
  }

  private key(node: SyntaxNode): Code {
    this.words.push(node.text);
    // A key may be a variable too, as in a literal of a map.
    if (node.first) this.used.add(this.scopes.meaningOf(node.text));
    return { ...codeOf(Label.Key), text: node.text };
  }

  private constant(node: SyntaxNode): Code {
    const inside: Code[] = [];
    let [text, from] = ['', 0];
    descend(node, (part) => {
      if (part === node || !this.roles.is(part, 'interpolations')) return true;
      inside.push(this.lower(part, 'reads'));
      text += node.text.slice(from, part.start - node.start);
      from = part.end - node.start;
      return false;
    });
    return {
      ...codeOf(Label.Constant, inside),
      text: (text + node.text.slice(from)).replaceAll(/["'`]/g, ''),
    };
  }

  private touch(variable: Variable, writes: boolean, member?: Variable): void {
    this.accesses.push({ variable, member, writes });
  }

  /** `a.b` reads only that member of `a`. */
  private narrow(at: number, { first }: SyntaxNode, member: SyntaxNode): void {
    const access = this.accesses[at];
    if (!access || access.member) return;
    access.member = this.scopes.member(member.text);
    if (first && access.variable.kind === 'outside') this.partsRead.push([first, member]);
  }

  private pathOf(target: SyntaxNode): Path {
    const { roles } = this;
    const members: SyntaxNode[] = [];
    for (let node: SyntaxNode | undefined = target; node; node = node.first) {
      if (roles.is(node, 'names')) return { root: node, members };
      const member = roles.childIn(node, 'members');
      if (member) members.unshift(member);
      if (member && member === node.first) break;
      const leadsOn = roles.is(node, 'accesses') || roles.is(node, 'wrappers') || roles.is(node, 'calls');
      if (!member && !leadsOn) return { root: undefined, members: [] };
    }
    return { root: undefined, members };
  }

  private assign(target: SyntaxNode, alsoReads: boolean): void {
    const path = this.pathOf(target);
    this.write(path, this.roles.is(target, 'accesses') ? 'mutates' : 'assigns', alsoReads);
  }

  private write({ root, members }: Path, how: OuterWrite['how'] | undefined, alsoReads: boolean): void {
    const [member] = members;
    const variable = root ? this.scopes.meaningOf(root.text) : this.receiver;
    this.touch(variable, true, member && this.scopes.member(member.text));
    const names = root && variable.kind === 'outside' ? [root, ...members] : members;
    if (how && names.length > 0 && (variable.kind === 'outside' || variable === this.ownClass))
      this.outerWrites.push({ names, how, alsoReads });
  }

  /** A call whose result is dropped is there for what it does: to its receiver, or to its arguments. */
  private noteCall(node: SyntaxNode, isStatement: boolean): void {
    const { root, members } = this.pathOf(node);
    const method = members.pop()?.text ?? '';
    const [takes, puts] = [TAKER.test(method), MUTATOR.test(method)];
    if (takes || puts) this.write({ root, members }, 'mutates', takes && !isStatement);
    else if (isStatement || ADVANCER.test(method)) this.write({ root, members }, undefined, false);
    else this.touch(root ? this.scopes.meaningOf(root.text) : this.receiver, false, this.firstOf(members));
    if (takes || puts || !(isStatement || ADVANCER.test(root?.text ?? ''))) return;
    for (const argument of node.children.at(-1)?.children ?? []) {
      const path = this.pathOf(argument);
      if (path.root) this.write(path, undefined, false);
    }
  }

  private firstOf([member]: readonly SyntaxNode[]): Variable | undefined {
    return member && this.scopes.member(member.text);
  }
}
