/** Methods that a class's body names by symbols, for Rails to call later. */
import { declared, member } from '../../../server/src/extract/draft';
import { UseKind } from '../../../server/src/model/facts';
import { methodsNamed } from '../definitions';
import { inBody, takeNames } from '../macros';
import { optionOf, type Literal } from '../nodes';
import { VIEW, type Reader, type Special, type Specials } from '../reader';

const EVENTS = `
  action filter validation save create update destroy commit rollback initialize find touch perform enqueue deliver
  subscribe unsubscribe processing create_commit update_commit destroy_commit save_commit
`;
const CALLBACKS = EVENTS.trim()
  .split(/\s+/)
  .flatMap((event) => ['before', 'after', 'around'].map((time) => `${time}_${event}`));

function callLater(reader: Reader, names: readonly Literal[]): void {
  const { facts } = reader;
  const { definee } = reader.place;
  reader.defer(() => {
    for (const name of names) {
      const method = member(definee.instanceSelf, name.text);
      facts.use(UseKind.Implicit, method, name, name.text);
      // Only a descendant, or a class that takes the module, may have it.
      if (methodsNamed(reader, definee, name.text).length === 0)
        facts.use(UseKind.Mention, method, name, name.text);
    }
  });
}

const readConditions: Special = (reader, { args }) => {
  const options = (...keys: string[]): Literal[] =>
    takeNames(
      reader,
      keys.map((key) => optionOf(args, key)),
    );
  options('only', 'except', 'on');
  callLater(reader, options('if', 'unless', 'with'));
  return undefined;
};

const readCallback: Special = (reader, call) => {
  callLater(
    reader,
    takeNames(
      reader,
      call.args.filter(({ type }) => type !== 'string'),
    ),
  );
  return readConditions(reader, call);
};

export const callbacks: Specials = {
  [`${CALLBACKS.join(' ')} prepend_before_action append_before_action prepend_after_action append_after_action
    prepend_around_action append_around_action validate layout setup teardown periodically`]:
    inBody(readCallback),
  [`validates validates! validates_with validates_each validates_presence_of validates_length_of validates_format_of
    validates_inclusion_of validates_uniqueness_of validates_numericality_of rescue_from protect_from_forgery
    skip_before_action skip_after_action skip_around_action`]: inBody(readConditions),
  helper_method: inBody((reader, { args }) => {
    const names = takeNames(reader, args);
    reader.defer(() => {
      for (const { text } of names)
        for (const method of methodsNamed(reader, reader.place.definee, text))
          reader.share({ paths: [VIEW], isStatic: false }, text, declared(method));
    });
    return undefined;
  }),
};
