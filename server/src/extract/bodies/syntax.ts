/** What the reading of bodies needs to know of a grammar. */
import type { BodyCheck } from '../../model/bodies';
import type { SyntaxNode } from '../syntax';

/** Node types, with spaces between them. */
type Types = string;
/** Children, with spaces between them: `type.field`, `type.0` by position, or `type.*` for all. */
type Slots = string;

export interface NodeRoles {
  functions: Types;
  /** Lists of statements. */
  blocks: Types;
  /** They add nothing to their only child. */
  wrappers: Types;
  /** Types, modifiers and the like, which comparing passes over. */
  ignored: Types;
  names: Types;
  constants: Types;
  /** Spellings of a tuple. */
  tuples: Types;
  /** Code inside a string. */
  interpolations: Types;
  /** `{x}`, for `{x: x}`. */
  shorthands: Types;
  calls: Types;
  /** Their first child is what they reach into, as in `a[i]` and `*a`. */
  accesses: Types;
  ifs: Types;
  loops: Types;
  switches: Types;
  /** Other choices: conditional expressions, and handlers of errors. */
  branches: Types;
  jumps: Types;
  /** Statements that make a name mean a variable outside the function. */
  outers: Types;
  /** The name in `a.name`. The first child is the object, unless it is that name. */
  members: Slots;
  /** The names of an object's fields and of arguments. */
  keys: Slots;
  /** Patterns that make new variables. */
  declares: Slots;
  assigns: Slots;
  /** What a case is chosen by. */
  labels: Slots;
}

export interface BodySyntax {
  roles: NodeRoles;
  /** Whether assigning to a bare name makes it a local. */
  assignmentDeclares?: true;
  /** A whole statement that says the function is not written, and one that abstract methods use too. */
  unwritten?: RegExp;
  unwrittenOrAbstract?: RegExp;
  /** A statement that stands for code not yet written, or for an operation that a type declines. */
  unwrittenOrRefused?: RegExp;
  /** In a function's head: something else decides its signature, or others are meant to replace it. */
  dictated?: RegExp;
  /** Whether a node holds only functions whose signatures are decided elsewhere. */
  dictates?: (node: SyntaxNode) => boolean;
  /** Whether a node declares a type that is only there to be implemented, though its methods have bodies. */
  isAbstract?: (node: SyntaxNode) => boolean;
  /** In a function: it may use a parameter without naming it. */
  opaque?: RegExp;
  /** In a function's head, a parameter that is used by being declared, or is marked as unused. */
  excusedParameter?: (name: string) => RegExp;
  /** Whether a string may name a variable in a way that the tree does not show. */
  namesInStrings?: true;
  /** In a type's head: it has one instance, and only such a type's members are static. */
  singleton?: RegExp;
  /** In a variable's declaration: it holds a list, a map or a set. */
  collection?: RegExp;
  /** The names of the members, when the node declares an enum, and of its type. */
  enumOf?: (node: SyntaxNode) => { name: SyntaxNode; members: SyntaxNode[]; isApart?: true } | undefined;
  unchecked?: readonly BodyCheck[];
}

type Role = keyof NodeRoles;

/** The roles, made quick to ask. */
export class Roles {
  private readonly types = new Map<string, Set<Role>>();
  private readonly slots = new Map<string, Map<string, Role>>();

  constructor(roles: NodeRoles) {
    for (const [role, list] of Object.entries(roles) as [Role, string][]) {
      for (const [type = '', slot] of list.split(/\s+/).map((it) => it.split('.'))) {
        if (slot === undefined) this.types.set(type, (this.types.get(type) ?? new Set<Role>()).add(role));
        else this.slots.set(type, (this.slots.get(type) ?? new Map<string, Role>()).set(slot, role));
      }
    }
  }

  is({ type }: SyntaxNode, role: Role): boolean {
    return this.types.get(type)?.has(role) ?? false;
  }

  /** The role that a node gives its child at this position. */
  slotOf({ type, children }: SyntaxNode, at: number): Role | undefined {
    const slots = this.slots.get(type);
    return slots && (slots.get(children[at]?.field ?? '') ?? slots.get(String(at)) ?? slots.get('*'));
  }

  childIn(node: SyntaxNode, role: Role): SyntaxNode | undefined {
    return this.slots.has(node.type)
      ? node.children.find((_, at) => this.slotOf(node, at) === role)
      : undefined;
  }

  isChoice(node: SyntaxNode): boolean {
    return (
      this.is(node, 'ifs') || this.is(node, 'loops') || this.is(node, 'switches') || this.is(node, 'branches')
    );
  }

  isIgnored(node: SyntaxNode): boolean {
    return node.field === 'type' || node.field === 'return_type' || this.is(node, 'ignored');
  }
}

/** Some grammars make a node of an operator, and others a token. */
export const operatorOf = (node: SyntaxNode): string =>
  node.child('operator')?.text ?? node.tokens?.[0] ?? '';

/** Visits a node and all inside it, outermost first. Returning false passes over a node's inside. */
export function descend(node: SyntaxNode, visit: (node: SyntaxNode) => unknown): void {
  if (visit(node) !== false) for (const child of node.children) descend(child, visit);
}
