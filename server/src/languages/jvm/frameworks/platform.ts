import type { Framework } from '../../../model/rules';

/** What the JVM, its standard library and its compilers' plugins do in any project. */
export const platform: Framework = {
  name: 'JVM',
  rules: [
    { named: 'main', is: 'entry', reason: 'a main method' },
    { named: 'premain agentmain', kind: 'method', is: 'entry', reason: 'the start of an agent' },
    {
      named: 'get* set* is*',
      kind: 'method',
      public: true,
      is: 'possible',
      reason: 'named like a bean accessor, which reflection may call',
    },
    {
      named: 'valueOf fromString provider',
      kind: 'method',
      public: true,
      is: 'possible',
      reason: 'named like a factory that reflection may call',
    },
    {
      annotated: 'PostConstruct PreDestroy Inject Resource',
      kind: 'method',
      is: 'hook',
      reason: 'called by a container',
    },
    {
      annotated: 'Observes ObservesAsync Disposes Produces',
      kind: 'method',
      is: 'entry',
      reason: 'called by a container',
    },
    {
      annotated: 'Path Provider WebServlet WebFilter WebListener',
      kind: 'class',
      is: 'entry',
      reason: 'a web component',
    },
    {
      kind: 'class',
      outsideBase: true,
      public: true,
      is: 'possible',
      reason: 'derived from an outside type, by which a scan of the class path may find it',
    },
    { annotated: 'AutoService', is: 'entry', reason: 'the provider of a service' },
    { annotated: 'Benchmark', is: 'entry', reason: 'a benchmark' },
    {
      annotated: `
        Override Deprecated SuppressWarnings SuppressFBWarnings SafeVarargs FunctionalInterface Serial Nullable NonNull
        Nonnull NotNull NullMarked CheckForNull CheckReturnValue CanIgnoreReturnValue InlineMe Contract Immutable
        ThreadSafe NotThreadSafe GuardedBy VisibleForTesting Beta ApiStatus.* IgnoreJRERequirement
      `,
      is: 'inert',
    },
  ],
};

export const lombok: Framework = {
  name: 'Lombok',
  imports: 'lombok',
  rules: [
    {
      annotated: `
        Getter Setter Data Value With ToString EqualsAndHashCode *ArgsConstructor Accessors FieldDefaults UtilityClass
        SneakyThrows Synchronized Slf4j Log Log4j Log4j2 CommonsLog
      `,
      is: 'inert',
    },
    { annotated: 'Builder SuperBuilder', kind: 'class', is: 'inert' },
    {
      annotated: 'Builder ToString.Include EqualsAndHashCode.Include',
      kind: 'method',
      is: 'hook',
      reason: 'called by code that Lombok writes',
    },
    {
      within: { named: '*Builder', within: { annotated: 'Builder SuperBuilder' } },
      is: 'hook',
      reason: 'part of a builder that Lombok completes',
    },
  ],
};
