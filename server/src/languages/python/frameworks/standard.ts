import type { Framework } from '../../../model/rules';

/** The standard library, and the packages that are as common. Their rules always apply. */
export const standard: Framework = {
  name: 'Python',
  rules: [
    {
      annotated: `singledispatch singledispatchmethod recursive_repr dataclass_transform type_check_only override
        attr.s attr.define attr.frozen attrs.define attrs.frozen attrs.mutable cachetools.* tenacity.retry backoff.on_*
        beartype typechecked numba.*jit`,
      is: 'inert',
    },
    { annotated: 'atexit.register', is: 'entry', reason: 'run at exit' },
    { annotated: '<decorated>.*.register', is: 'entry', reason: 'a case of a generic function' },
    {
      annotated: 'attr*.*.default attr*.*.validator attr*.*.converter',
      is: 'hook',
      reason: 'a default or validator of an attrs field',
    },
    { annotated: 'hookimpl HookimplMarker hookspec HookspecMarker', is: 'entry', reason: 'a plugin hook' },
    {
      annotated: 'override',
      within: { outsideBase: true },
      is: 'hook',
      reason: 'an override of a method from outside the workspace',
    },
    {
      within: { annotated: '<listener>' },
      kind: 'method',
      public: true,
      is: 'hook',
      reason: 'a method of a listener, which is called by the name of the event',
    },
    { annotated: '__init_subclass__', is: 'entry', reason: 'handed to its base class with arguments' },
    {
      kind: 'class',
      base: { has: '__init_subclass__' },
      is: 'possible',
      reason: 'handed to the __init_subclass__ of its base class, which may register it',
    },
    {
      kind: 'class',
      base: { annotated: 'metaclass' },
      is: 'possible',
      reason: 'handed to the metaclass of its base class, which may register it',
    },
    {
      within: { has: 'read read1 readinto readline write __getattr__' },
      named: `read read1 readall readinto readline readlines readable write writelines writable seek seekable tell
        truncate flush close closed fileno isatty detach peek buffer encoding errors name mode`,
      is: 'hook',
      reason: 'part of the protocol of files',
    },
    {
      within: { has: '__getitem__' },
      named: 'keys items',
      is: 'hook',
      reason: 'part of the protocol of mappings',
    },
    {
      within: { has: '__iter__ __next__' },
      named: 'close send throw',
      is: 'hook',
      reason: 'part of the protocol of generators',
    },
    {
      within: { has: 'connection_made connection_lost data_received datagram_received' },
      named:
        'connection_made connection_lost *_received pause_writing resume_writing get_buffer buffer_updated',
      is: 'hook',
      reason: 'part of a protocol of asyncio',
    },
    {
      kind: 'method',
      named: 'find_spec create_module exec_module invalidate_caches',
      is: 'hook',
      reason: 'part of the protocol of importers',
    },
    {
      within: { extends: 'TextWrapper' },
      named: '_handle_long_word _wrap_chunks _split _split_chunks _munge_whitespace _fix_sentence_endings',
      is: 'hook',
      reason: 'a step of TextWrapper',
    },
    {
      within: { extends: 'argparse.*' },
      named: `_format_* _split_lines _fill_text _get_help_string _get_default_metavar_* _metavar_formatter _expand_help
        _get_value _get_values _check_value _parse_optional _parse_known_args _print_message _get_formatter`,
      is: 'hook',
      reason: 'a step of argparse',
    },
    {
      within: { extends: 'queue.*Queue asyncio.**.*Queue' },
      named: '_init _get _put _qsize',
      is: 'hook',
      reason: 'the storage of a queue',
    },
    {
      within: { extends: 'logging.**.*Handler' },
      named: '_open',
      is: 'hook',
      reason: 'a step of a log handler',
    },
    {
      within: { extends: '*Set' },
      named: '_from_iterable',
      is: 'hook',
      reason: 'part of the protocol of sets',
    },
  ],
};
