import type { Framework, Rule } from '../../../model/rules';
import { INERT_TYPES } from '../semantics';

const required = (type: string, named: string): Rule => ({
  within: { extends: type },
  named,
  is: 'hook',
  reason: 'a method of an interface that PHP itself calls',
});

export const language: Framework = {
  name: 'PHP',
  rules: [
    {
      annotated: `Attribute Override Deprecated NoDiscard ReturnTypeWillChange AllowDynamicProperties SensitiveParameter
        JetBrains.PhpStorm.** Annotation Target`,
      is: 'inert',
    },
    { extends: INERT_TYPES, is: 'inert' },
    required('Countable', 'count'),
    required('ArrayAccess', 'offsetExists offsetGet offsetSet offsetUnset'),
    required('Iterator', 'current key next rewind valid'),
    required('IteratorAggregate', 'getIterator'),
    required('JsonSerializable', 'jsonSerialize'),
    required('Serializable', 'serialize unserialize'),
    {
      kind: 'method',
      public: true,
      named: 'stream_* dir_opendir dir_readdir dir_rewinddir dir_closedir url_stat',
      is: 'hook',
      reason: 'a method of a stream wrapper',
    },
  ],
};
