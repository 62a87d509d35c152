import assert from 'node:assert/strict';
import { checkCalls, checkDead } from '../support/engine';

const php = (code) => `<?php ${code}`;
const MANIFEST = { 'composer.json': '{ "type": "project", "require": { "laravel/framework": "^11" } }' };

const CONTROLLERS = {
  'app/Http/Controllers/Posts.php': php(`
    namespace App\\Http\\Controllers;
    use Illuminate\\Routing\\Controller;
    class Posts extends Controller {
      function index() {}
      function show() {}
      function destroy() {} // dead: likely
      function publish() {}
      function pin() {}
      function legacy() {}
      function unrouted() {} // dead: certain
    }
    class Ping extends Controller { function __invoke() {} }
  `),
  'routes/web.php': php(`
    use App\\Http\\Controllers\\{Posts, Ping};
    use Illuminate\\Support\\Facades\\Route;
    Route::get('/ping', Ping::class);
    Route::middleware('auth')->prefix('admin')->name('admin.')->group(function () {
      Route::resource('posts', Posts::class)->except('destroy');
      Route::group(['prefix' => 'posts/{post}'], function () {
        Route::match(['put', 'post'], 'publish', [Posts::class, 'publish'])->name('publish');
      });
      Route::controller(Posts::class)->group(fn () => Route::post('pin', 'pin'));
    });
    Route::delete('old', 'Posts@legacy');
  `),
  'routes/api.php': php(`Route::get('/time', fn () => time());`),
};

describe('Laravel', () => {
  it('keeps the actions that routes name, and no others', () => checkDead({ ...MANIFEST, ...CONTROLLERS }));

  it('declares routes with their groups’ prefixes', async () => {
    const { graph } = await checkDead({ ...MANIFEST, ...CONTROLLERS });
    const routes = [...graph.symbols()]
      .filter(({ kind }) => kind === 'route')
      .map((it) => [it.name, ...graph.edgesFrom(it).map(({ to }) => to.qualifiedName)].join(' '));
    assert.deepEqual(routes.sort(), [
      'DELETE /old Posts.legacy',
      'GET /admin/posts Posts.index',
      'GET /admin/posts/:id Posts.show',
      'GET /api/time',
      'GET /ping Ping.__invoke',
      'POST /admin/pin Posts.pin',
      'POST /admin/posts/:post/publish Posts.publish',
      'PUT /admin/posts/:post/publish Posts.publish',
    ]);
  });

  it('keeps what it discovers or calls by name', () =>
    checkDead({
      ...MANIFEST,
      'app/Providers/AppProvider.php': php(`
        class AppProvider extends Illuminate\\Support\\ServiceProvider {
          function boot() {
            dispatch(new Export);
            Post::observe(PostObserver::class);
            Audit::record();
            $this->app->singleton('audit', fn () => new Auditor);
            return [Trim::class, StorePost::class, 1];
          }
          private function unused() {} // dead: certain
        }
        class Audit extends Illuminate\\Support\\Facades\\Facade {
          protected static function getFacadeAccessor() { return 'audit'; }
        }
        class Auditor {
          function record() {}
          private function unused() {} // dead: certain
        }
        class PostObserver { function saved() {} }
        class StorePost extends Illuminate\\Foundation\\Http\\FormRequest { function rules() {} }
      `),
      'app/Http/Middleware/Trim.php': php(`class Trim { function handle() {} function terminate() {} }`),
      'app/Jobs/Export.php': php(`
        class Export { function handle() {} function failed() {} }
        class NeverDispatched { function handle() {} } // dead: certain
      `),
      'app/Listeners/Notify.php': php(`
        class Notify {
          function handle() {}
          function unused() {} // dead: certain
        }
      `),
      'app/Policies/PostPolicy.php': php(`class PostPolicy { function publish() {} }`),
      'app/Console/Commands/Prune.php': php(
        `class Prune extends Illuminate\\Console\\Command { function handle() {} }`,
      ),
      'app/Models/Post.php': php(`
        use Illuminate\\Database\\Eloquent\\{Model, Casts\\Attribute};
        class Post extends Model {
          function author() { return $this->belongsTo('users'); }
          protected function excerpt(): Attribute {}
          function getSlugAttribute() {}
          function scopeDrafts() {}
          function getRouteKeyName() {}
          function wordCount() {} // dead: likely
          private function unused() {} // dead: certain
        }
      `),
      'database/migrations/create_posts.php': php(`
        return new class extends Illuminate\\Database\\Migrations\\Migration { function up() {} function down() {} };
      `),
      'database/seeders/Seeds.php': php(
        `class Seeds extends Illuminate\\Database\\Seeder { function run() {} }`,
      ),
      'database/factories/PostFactory.php': php(`
        class PostFactory extends Illuminate\\Database\\Eloquent\\Factories\\Factory { function definition() {} }
      `),
    }));

  it('applies no rule to a project that does not use it', () =>
    checkDead({
      'composer.json': '{ "type": "project" }',
      'app/Listeners/Notify.php': php(`
        class Notify { function handle() {} } // dead: certain
      `),
    }));

  it('reads the expressions of Blade templates, and nothing around them', () =>
    checkDead({
      ...MANIFEST,
      'app/helpers.php': php(`
        function in_echo() {} function in_raw() {} function in_loop() {} function in_block() {}
        function in_binding() {} function in_include() {} function in_tag() {}
        function in_comment() {} // dead: likely
        function in_script() {} // dead: likely
        class Icon { function html() {} }
      `),
      'resources/views/page.blade.php': `@if(in_echo()) {{ in_echo() }}{!! in_raw() !!} @endif
        {{-- {{ in_comment() }} --}} @{{ in_script() }} <b :title="in_script()">me@example.org</b>
        @foreach (in_loop(')') as $key => $item) <x-row :item="in_binding($item)" /> @endforeach
        @include('row', ['a' => in_include()])
        @php $icon = new \\Icon(in_block()); @endphp {{ $icon->html() }}
        <?php in_tag() ?> <style>@media (min-width: 1px) {}</style>
      `,
    }));

  it('leads scopes to their methods, and models to their tables', async () => {
    await checkCalls({
      ...MANIFEST,
      'app/Models/BlogCategory.php': php(`
        use Illuminate\\Database\\Eloquent\\Model;
        class BlogCategory extends Model { function scopeActive($query) {} }
        class Person extends Model { protected $table = 'staff'; }
        function active() { BlogCategory::active(); } // -> BlogCategory.scopeActive?dispatch
        function reads() { BlogCategory::where('a', 1)->get(); DB::select("SELECT * FROM staff"); } // -> blog_categories?convention, staff?convention
        function writes(Person $person) { $person->save(); DB::table('blog_categories')->delete(); } // -> blog_categories?convention, staff?convention
      `),
    });
  });
});
