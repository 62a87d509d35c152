/** Reads a language's descriptions of outside types into declarations, each when it is first needed. */
import { Trait, type Declaration, type FileFacts, type Term, type TermId } from '../../model/facts';
import type { Language } from '../../model/language';
import { FUNCTION, FUNCTION_WITH_RECEIVER, type Nominal } from '../../model/nominal';
import { Unit, type Entity } from '../unit';

const TOKEN = /\.\.\.|->|\[\]|[\w$#]+|\S/g;
const HEAD = /^\s*(?:final\s+)?([\w$#]+|\[\])(<[^>]*>)?/;
/** The `signature` of a type that only its described subtypes convert to. */
export const FINAL = 'final';
/** The name of the type parameter that stands for the receiver's type. */
export const SELF = 'Self';

class Description {
  readonly declarations: Declaration[] = [{ name: '', kind: 'module', traits: 0, parent: -1 }];
  readonly terms: Term[] = [{ op: 'unknown' }, { op: 'nothing' }];
  private readonly tokens: string[];
  private readonly typeParameters = new Map<string, TermId>();
  private at = 0;

  constructor(private readonly text: string) {
    this.tokens = text.match(TOKEN) ?? [];
    const signature = this.takes(FINAL) ? FINAL : undefined;
    const [type, index] = this.declare(this.next(), 'class', 0);
    Object.assign(type, { signature, typeParameters: this.readTypeParameters(index) });
    this.typeParameters.set(SELF, this.named(this.declare(SELF, 'typeParameter', index)[1]));
    if (this.takes('=')) type.type = this.readType();
    if (this.takes(':')) type.bases = this.list(() => this.readType());
    const members = new Map<string, TermId[]>();
    if (this.takes('{')) while (!this.takes('}')) this.readMember(index, members);
    type.members = [...members].map(([key, args]) => [key, this.term({ op: 'either', args })]);
  }

  private next(): string {
    const token = this.tokens[this.at++];
    if (token === undefined) throw new Error(`This description of a type ends too early: ${this.text}`);
    return token;
  }

  private takes(token: string): boolean {
    return this.tokens[this.at] === token && ++this.at > 0;
  }

  private list<T>(read: () => T, end?: string): T[] {
    if (end && this.takes(end)) return [];
    const items = [read()];
    while (this.takes(',')) items.push(read());
    if (end && !this.takes(end)) throw new Error(`"${end}" is missing in this description: ${this.text}`);
    return items;
  }

  private term(term: Term): TermId {
    return this.terms.push(term) - 1;
  }

  private named(at: number): TermId {
    return this.term({ op: 'declared', at });
  }

  private declare(name: string, kind: Declaration['kind'], parent: number): [Declaration, number] {
    const declaration = { name, kind, parent, traits: 0 };
    return [declaration, this.declarations.push(declaration) - 1];
  }

  private readTypeParameters(owner: number): TermId[] | undefined {
    if (!this.takes('<')) return undefined;
    return this.list(() => {
      const variance = ['in', 'out'].find((it) => this.takes(it));
      const [parameter, index] = this.declare(this.next(), 'typeParameter', owner);
      parameter.signature = variance;
      const term = this.named(index);
      this.typeParameters.set(parameter.name, term);
      return term;
    }, '>');
  }

  private readFunctionType(name: string, before: TermId[]): TermId {
    const parameters = this.list(() => this.readType(), ')');
    this.takes('->');
    return this.term({ op: 'builtin', name, args: [this.readType(), ...before, ...parameters] });
  }

  private readType(): TermId {
    if (this.takes('(')) return this.readFunctionType(FUNCTION, []);
    const name = this.next();
    const args = this.takes('<') ? this.list(() => this.readType(), '>') : [];
    let type = name === '_' ? 0 : (this.typeParameters.get(name) ?? this.term({ op: 'builtin', name, args }));
    // Before a bracket, `[]` is the name of a member.
    while (this.tokens[this.at + 1] !== '(' && this.takes('[]'))
      type = this.term({ op: 'builtin', name: '[]', args: [type] });
    return this.takes('.') && this.takes('(') ? this.readFunctionType(FUNCTION_WITH_RECEIVER, [type]) : type;
  }

  private readParameter(owner: number): number {
    const [parameter, index] = this.declare('', 'parameter', owner);
    parameter.signature = ['ref', 'out'].find((it) => this.takes(it));
    parameter.type = this.readType();
    if (this.takes('?')) parameter.traits = Trait.Optional;
    if (this.takes('...')) {
      parameter.traits = Trait.Rest;
      parameter.type = this.term({ op: 'builtin', name: '[]', args: [parameter.type] });
    }
    return index;
  }

  private readMember(owner: number, members: Map<string, TermId[]>): void {
    const [member, index] = this.declare('', 'variable', owner);
    if (this.takes('static')) member.traits = Trait.Static;
    member.typeParameters = this.readTypeParameters(index);
    const type = this.readType();
    const names = [this.next()];
    while (this.takes('|')) names.push(this.next());
    if (this.takes('(')) {
      const parameters = this.list(() => this.readParameter(index), ')');
      Object.assign(member, { kind: 'method', returns: type, parameters });
    } else {
      member.type = type;
    }
    for (const name of names) members.set(name, [...(members.get(name) ?? []), this.named(index)]);
    this.takes(';');
  }
}

export class Library {
  /** By name, then by the number of type parameters. */
  private readonly types = new Map<string, (Entity | string | undefined)[]>();

  constructor(
    private readonly language: Language,
    descriptions: readonly string[],
  ) {
    for (const text of descriptions) {
      const [, name = '', parameters] = HEAD.exec(text) ?? [];
      const byArity = this.types.get(name) ?? [];
      byArity[parameters?.split(',').length ?? 0] = text;
      this.types.set(name, byArity);
    }
  }

  /** Without arguments, a generic type of that name will do. */
  typeNamed(name: string, argumentCount: number): Entity | undefined {
    const byArity = this.types.get(name);
    if (!byArity) return undefined;
    const arity = argumentCount > 0 ? argumentCount : byArity.findIndex(Boolean);
    const known = byArity[arity];
    if (typeof known !== 'string') return known;
    const { declarations, terms } = new Description(known);
    const facts: FileFacts = {
      ...{
        declarations,
        terms,
        names: [],
        uses: [],
        passes: [],
        keywords: [],
        stores: [],
        imports: [],
        reflections: [],
      },
      ...{ ambient: false, generated: false, errorLines: [], surface: '' },
    };
    return (byArity[arity] = new Unit('', '', this.language, facts).entity(1));
  }
}

const libraries = new WeakMap<Nominal, Library>();

export function libraryOf(language: Language, nominal: Nominal): Library {
  let library = libraries.get(nominal);
  if (!library) libraries.set(nominal, (library = new Library(language, nominal.library)));
  return library;
}

export const isDescribed = ({ unit }: Entity): boolean => unit.path === '';
