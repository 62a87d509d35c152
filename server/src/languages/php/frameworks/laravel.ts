import type { Framework, Match, Rule } from '../../../model/rules';

const MODEL = 'Eloquent.Model Foundation.Auth.User Relations.Pivot Relations.MorphPivot';
const inFolder = (names: string): Match => ({ files: names.split(' ').map((name) => `${name}/**/*.php`) });

const found = (match: Match, what: string): Rule => ({
  ...match,
  kind: 'class',
  is: 'entry',
  reason: `${what} that Laravel discovers`,
});

const calledIn = (within: Match, named: string, what: string): Rule => ({
  within,
  named,
  public: true,
  is: 'hook',
  reason: `a method that Laravel calls on ${what}`,
});

const eloquent: Rule[] = [
  { extends: `${MODEL} HasFactory SoftDeletes Notifiable HasUuids HasUlids HasApiTokens`, is: 'inert' },
  {
    annotated: 'Eloquent.Property Eloquent.Attributes.Scope',
    is: 'hook',
    reason: 'a relation, attribute or scope of a model',
  },
  { annotated: 'Eloquent.Attributes.*', is: 'inert' },
  // These may be in a trait that no model of the workspace uses directly.
  calledIn({ kind: 'class' }, 'scope* get*Attribute set*Attribute boot* initialize*', 'a model'),
  calledIn(
    { extends: MODEL },
    `casts newFactory newCollection newEloquentBuilder newQuery getRouteKey* resolve*RouteBinding* toArray toJson
    serializeDate getTable getKey* getMorphClass getIncrementing getConnectionName getAuth* *RememberToken*
    routeNotificationFor* send*Notification receivesBroadcastNotificationsOn preferredLocale uniqueIds newUniqueId`,
    'a model',
  ),
  {
    within: { extends: MODEL },
    kind: 'method',
    public: true,
    is: 'possible',
    reason: 'a method of a model, which Eloquent may call by its name',
  },
];

export const laravel: Framework = {
  name: 'Laravel',
  packages: 'laravel/framework laravel/lumen-framework illuminate/*',
  imports: 'Illuminate',
  rules: [
    ...eloquent,
    found({ extends: 'ServiceProvider *ServiceProvider' }, 'a provider'),
    found({ extends: 'Console.Command Console.Kernel Http.Kernel' }, 'a command or kernel'),
    found({ extends: 'Migration Seeder Factories.Factory' }, 'a migration, seeder or factory'),
    found({ extends: 'View.Component Livewire.Component' }, 'a component'),
    found(inFolder('Listeners Policies'), 'a listener or policy'),
    calledIn(inFolder('Listeners'), 'handle* subscribe should* via* with*', 'a listener'),
    calledIn({ files: ['Policies/**/*.php', '*Policy.php'] }, '*', 'a policy'),
    calledIn(
      { kind: 'class', named: '*Observer' },
      'retrieved creating created updating updated saving saved deleting deleted restoring restored forceDelet* trashed replicating',
      'an observer',
    ),
    calledIn({ kind: 'class' }, 'handle', 'middleware, a job or a listener'),
    calledIn(inFolder('Middleware'), 'terminate', 'middleware'),
    calledIn(
      inFolder('Jobs Listeners'),
      'failed middleware backoff retryUntil tries tags displayName unique*',
      'a job',
    ),
    calledIn(inFolder('Events'), 'broadcast*', 'an event'),
    calledIn(inFolder('Composers'), 'compose create', 'a view composer'),
    calledIn({ extends: '*Exception' }, 'report render context', 'an exception'),
    {
      extends:
        'Illuminate.Routing.Controller AuthorizesRequests ValidatesRequests DispatchesJobs Facades.Facade',
      is: 'inert',
    },
    calledIn(
      { extends: 'Illuminate.Routing.Controller' },
      'callAction *iddleware resource* validate authorize',
      'a controller',
    ),
    calledIn({ extends: 'Facades.Facade' }, 'getFacade* resolveFacadeInstance', 'a facade'),
  ],
};
