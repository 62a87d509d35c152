import assert from 'node:assert/strict';
import { csproj, PROGRAM } from '../support/dotnet';
import { checkDead, snapshotOf } from '../support/engine';

const WEB = csproj({ sdk: 'Microsoft.NET.Sdk.Web' });
const namesOf = (symbols) => symbols.map((it) => it.qualifiedName).sort();
const testsIn = ({ graph }) => namesOf([...graph.symbols()].filter(({ kind }) => kind === 'test'));

/** Each as `users > name > what it runs`. */
const linksOf = ({ graph }, kind) =>
  graph
    .symbolsOfKind(kind)
    .map((it) => {
      const [from, to] = [
        graph.edgesTo(it).map((edge) => edge.from),
        graph.edgesFrom(it).map((edge) => edge.to),
      ];
      return `${namesOf(from)} > ${it.name} > ${namesOf(to)}`.trim();
    })
    .sort();

describe('ASP.NET', () => {
  it('keeps controllers, pages, middleware, hubs, Startup and injected services', () =>
    checkDead({
      'Web.csproj': WEB,
      'Startup.cs': `
        public class Startup {
            public void ConfigureServices(IServiceCollection services) => services.AddScoped<IStock, Stock>();
            public void Configure(IApplicationBuilder app) => app.UseMiddleware<Timing>().MapHub<Chat>("/chat");
            void Spare() {} // dead: certain
        }
        class Timing {
            public Task InvokeAsync(HttpContext context) => null;
            public void Report() {} // dead: certain
        }
        public class Unplugged { // dead: certain
            public Task InvokeAsync(HttpContext context) => null;
        }
        public class Chat : Hub {
            public Task Send(string text) => null;
            void Filter() {} // dead: certain
        }
        public interface IStock { int Count(); }
        public class Stock : IStock {
            public int Count() => 0;
            public void Refill() {} // dead: certain
        }`,
      'Orders.cs': `
        public abstract class Secured : ControllerBase {}
        public class Orders(IStock stock) : Secured {
            public int List() => stock.Count();
            [NonAction] public void Helper() {} // dead: certain
            public static void Shared() {} // dead: certain
            int Hidden() => 0; // dead: certain
        }
        public class Basket : ViewComponent { public object Invoke() => null; }`,
      'Pages/Cart.cs': `
        public class CartModel : PageModel {
            public void OnGet() {}
            public Task OnPostClearAsync() => null;
            public void Tidy() {} // dead: certain
        }`,
    }));

  it('applies none of that where it is not used', () =>
    checkDead({
      'App.csproj': PROGRAM,
      'a.cs': `
        public class GameController { // dead: certain
            public void Jump() {}
        }`,
    }));

  it('keeps what Razor and XAML files name', () =>
    checkDead({
      'Web.csproj': WEB,
      'Pages/Counter.razor': `
        @inject Prices Prices
        <Badge Text="@Prices.Lookup(1).Shout()" />
        <button @onclick="Increment">Forget</button>`,
      'Pages/Counter.razor.cs': `
        public partial class Counter {
            void Increment() {}
            void Unused() {} // dead: certain
        }`,
      'Views/Home/Index.cshtml': '@model Summary\n<p>@Model.Headline</p>',
      'Main.xaml': `<Window x:Class="Main"><Button Click="save_Click" Loaded="load" local:Skin.Tint="Red" /></Window>`,
      'Main.xaml.cs': 'public partial class Main { void save_Click(object sender) {} void load() {} }',
      'Types.cs': `
        public class Prices {
            public string Lookup(int id) => "";
            public void Forget() {} // dead: certain
            public void Raise() {} // dead: certain
        }
        public static class Texts { public static string Shout(this string text) => text; }
        public class Badge : ComponentBase {}
        public class Summary { public string Headline => ""; }
        public static class Skin { public static void SetTint(object on, string tint) {} }
        public class Orphan {} // dead: certain`,
    }));

  it('finds the routes of attributes and of conventions, with their clients', async () => {
    const snapshot = await snapshotOf({
      'Web.csproj': WEB,
      'Program.cs':
        'app.MapControllerRoute(name: "default", pattern: "shop/{controller=Home}/{action=Index}");',
      'Api.cs': '[Route("api/[controller]")] public abstract class Api : ControllerBase {}',
      'Controllers.cs': `
        public class OrdersController : Api {
            const string Recent = "recent";
            [HttpGet] public void List() {}
            [HttpGet("{id:int}")] public void Show(int id) {}
            [HttpPost, Route(Recent)] public void Add() {}
            [HttpDelete("~/purge")] public void Purge() {}
        }
        public class HomeController : Controller {
            public void About() {}
            [HttpPost] public Task SaveAsync() => null;
            [HttpGet("health")] public void Health() {}
            [NonAction] public void Helper() {}
        }`,
      'Areas/Admin/Pages/Users/Index.cshtml.cs':
        'public class IndexModel : PageModel { public void OnPost() {} }',
      'Client.cs': `
        class Client {
            Task Load(HttpClient http, int id) => http.GetFromJsonAsync<Order>($"api/orders/{id}");
        }`,
    });
    assert.deepEqual(linksOf(snapshot, 'route'), [
      '> ANY /shop/Home/About > HomeController.About',
      '> DELETE /purge > OrdersController.Purge',
      '> GET /api/Orders > OrdersController.List',
      '> GET /health > HomeController.Health',
      '> POST /Admin/Users > IndexModel.OnPost',
      '> POST /api/Orders/recent > OrdersController.Add',
      '> POST /shop/Home/Save > HomeController.SaveAsync',
      'Client.Load > GET /api/Orders/:id > OrdersController.Show',
    ]);
  });

  it('finds the routes of minimal APIs, in groups too', async () => {
    const snapshot = await snapshotOf({
      'Web.csproj': WEB,
      'Program.cs': `
        var app = WebApplication.Create();
        app.MapGet("/", () => Todos.Greet());
        var api = app.MapGroup("/api").RequireAuthorization();
        api.MapPost("/todos", Todos.Add);
        api.MapGroup("/v2").MapDelete("/todos/{id}", Todos.Remove);
        mapper.Map(source, target);
        static class Todos {
            public static string Greet() => "";
            public static void Add() {}
            public static void Remove(int id) {}
        }`,
    });
    assert.deepEqual(linksOf(snapshot, 'route'), [
      '> DELETE /api/v2/todos/:id > Todos.Remove',
      '> GET / > Todos,Todos.Greet',
      '> POST /api/todos > Todos.Add',
    ]);
  });

  it("links Entity Framework's tables to the code that uses them", async () => {
    const { graph } = await snapshotOf({
      'Web.csproj': WEB,
      'Data.cs': `
        class Order {}
        class Shop : DbContext { public DbSet<Order> Orders { get; set; } }
        class Use {
            void Add(Shop db) => db.Orders.Add(new Order());
            void Query(string column) => Run("select " + column + " from Orders");
            void Local(System.Collections.Generic.List<Order> orders) => orders.Add(null);
        }`,
    });
    const [table, ...others] = graph.symbolsOfKind('table');
    assert.deepEqual([table.name, others], ['Orders', []]);
    assert.deepEqual(namesOf(graph.edgesTo(table).map(({ from }) => from)), [
      'Shop.Orders',
      'Use.Add',
      'Use.Query',
    ]);
  });
});

describe('test runners of .NET', () => {
  it('runs xUnit tests with their fixtures and data', async () => {
    const snapshot = await checkDead({
      'App/App.csproj': PROGRAM,
      'App/Cart.cs': `
        new Cart();
        public class Cart {
            public int Total() => 0; // dead: test-only
        }`,
      'Checks/Checks.csproj': csproj({ packages: ['xunit'], projects: ['../App/App.csproj'] }),
      'Checks/CartChecks.cs': `
        public class Database : IAsyncLifetime {
            public Task InitializeAsync() => null;
            public Task DisposeAsync() => null;
            public void Wipe() {} // dead: certain
        }
        [CollectionDefinition("db")] public class Shared : ICollectionFixture<Database> {}
        public abstract class Common { [Fact] public void Inherited() {} }
        public class CartChecks : Common, IClassFixture<Database> {
            [Fact] public void Sums() => new Cart().Total();
            [Theory, MemberData(nameof(Cases))] public void Each(int n) {}
            public static object Cases() => null;
            public void Forgotten() {} // dead: certain
        }
        public class Group { public class Inner { [Xunit.FactAttribute] public void Nested() {} } }`,
    });
    assert.deepEqual(testsIn(snapshot), [
      'CartChecks.Each',
      'CartChecks.Sums',
      'Common.Inherited',
      'Group.Inner.Nested',
    ]);
  });

  it('runs NUnit and MSTest tests with their hooks', async () => {
    const snapshot = await checkDead({
      'N/N.csproj': csproj({ packages: ['NUnit'] }),
      'N/a.cs': `
        [SetUpFixture] public class Once { [OneTimeSetUp] public void Start() {} }
        public class Sums {
            [SetUp] public void Before() {}
            [Test] public void Plain() {}
            [TestCase(1)] public void Given(int n) {}
            void Spare() {} // dead: certain
        }`,
      'M/M.csproj': csproj({ packages: ['MSTest.TestFramework'] }),
      'M/a.cs': `
        [TestClass] public class Carts {
            [TestInitialize] public void Before() {}
            [ClassCleanup] public static void After() {}
            [TestMethod] public void Adds() {}
            public void Spare() {} // dead: certain
        }`,
    });
    assert.deepEqual(testsIn(snapshot), ['Carts.Adds', 'Sums.Given', 'Sums.Plain']);
  });
});

describe('libraries of .NET', () => {
  it("keeps Unity's scripts and messages", () =>
    checkDead({
      'Assets/Player.cs': `
        using UnityEngine;
        public class Player : MonoBehaviour {
            void Update() => Invoke("Respawn", 1);
            void OnCollisionEnter2D(Collision2D other) {}
            void Respawn() {} // dead: likely
            public void OnButton() {} // dead: likely
            void Jump() {} // dead: certain
        }
        public class Plain { // dead: certain
            void Update() {}
        }`,
    }));

  it('keeps the classes that libraries find by scanning', () =>
    checkDead({
      'Web.csproj': csproj({
        sdk: 'Microsoft.NET.Sdk.Web',
        packages: [
          ...['MediatR', 'AutoMapper', 'Microsoft.EntityFrameworkCore', 'FluentValidation.AspNetCore'],
          ...[
            'BenchmarkDotNet',
            'Reqnroll',
            'Microsoft.CodeAnalysis.CSharp',
            'CommunityToolkit.Mvvm',
            'Microsoft.Azure.Functions.Worker',
          ],
        ],
      }),
      'a.cs': `
        using Android.App;
        [Activity] class Screen {}
        [Binding] class Steps { [Given("a cart")] public void Cart() {} }
        class Create { class Handler : IRequestHandler<int> { public void Handle() {} } }
        class Maps : Profile { [RelayCommand] void Save() {} }
        class First : Migration { protected override void Up() {} }
        class Rules : AbstractValidator<int> {}
        class Speed { [Benchmark] public void Run() {} }
        [Generator] class Writer {}
        class Timer { [Function("t")] public void Tick() {} }
        class Failure : Exception {} // dead: likely`,
    }));
});
