import assert from 'node:assert/strict';
import { checkDead, snapshotOf } from '../support/engine';

const gradle = (...dependencies) =>
  `plugins { id 'application' }\ndependencies {\n${dependencies.map((it) => `implementation '${it}:1'`).join('\n')}\n}`;
const SPRING = gradle('org.springframework.boot:spring-boot-starter-web');
const [MAIN, TEST] = ['src/main/java/p', 'src/test/java/p'];

const namesOf = (symbols) => [...symbols].map((it) => it.qualifiedName).sort();
const usersOf = (graph, symbol) => namesOf(graph.edgesTo(symbol).map(({ from }) => from));
const testsIn = ({ graph }) => namesOf([...graph.symbols()].filter(({ kind }) => kind === 'test'));

describe('Spring', () => {
  it('keeps beans, handlers, tasks and listeners, and nothing else of theirs', () =>
    checkDead({
      'build.gradle': SPRING,
      [`${MAIN}/Beans.java`]: `
        package p;
        import jakarta.persistence.*;
        import org.springframework.context.annotation.*;
        import org.springframework.stereotype.Service;
        @Configuration class Wiring {
          @Bean Clock clock() { return new Clock(); }
          Clock spareClock() { return null; } // dead: certain
        }
        class Clock {}
        @Service @interface UseCase {}
        @UseCase class Billing {
          @Autowired void connect(Clock clock) {}
          @PostConstruct void warmUp() {}
          @Scheduled(cron = "0 0 * * * *") void nightly() { total(); }
          @EventListener void paid(Object event) {}
          void total() {}
          @Transactional public void refund() {} // dead: certain
        }
        @RestControllerAdvice class Errors { @ExceptionHandler void failed() {} }
        class NoBean { @Scheduled void never() {} } // dead: certain
        @Entity class Invoice {
          @PrePersist void stamp() {}
          public int getAmount() { return 0; }
          public void cancel() {} // dead: certain
        }
        interface Invoices extends JpaRepository<Invoice, Long>, Search { Invoice findByAmount(int amount); }
        interface Search {}
        class InvoiceRepositoryImpl implements Search {}`,
    }));

  it('leaves its annotations unknown in a project without it', () =>
    checkDead({
      'build.gradle': gradle(),
      [`${MAIN}/Billing.java`]: 'package p; @Service class Billing {} // dead: likely',
    }));

  it('joins routes to the prefix of their class, and links their handlers and clients', async () => {
    const { graph } = await snapshotOf({
      'build.gradle': SPRING,
      [`${MAIN}/Paths.java`]: 'package p; class Paths { static final String API = "/api"; }',
      [`${MAIN}/Owners.java`]: `
        package p;
        @RestController @RequestMapping(Paths.API + "/owners")
        class Owners {
          @GetMapping void list() {}
          @GetMapping({"/{id}", "by-id/{id}"}) void show() {}
          @RequestMapping(path = "/new", method = RequestMethod.POST) void create() {}
        }
        @FeignClient(name = "owners") interface Remote { @GetMapping("/api/owners") void all(); }
        @Path("pets") class Pets { @DELETE @Path("{id}") public void remove() {} }`,
      [`${TEST}/OwnersTest.java`]: `
        package p;
        import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.*;
        class OwnersTest {
          @Test void creates() { mvc.perform(post("/api/owners/new")); }
          @Test void shows(int id) { restTemplate.getForObject("/api/owners/by-id/" + id, String.class); }
        }`,
    });
    const routes = graph
      .symbolsOfKind('route')
      .map(
        (it) => `${usersOf(graph, it)} > ${it.name} > ${namesOf(graph.edgesFrom(it).map(({ to }) => to))}`,
      );
    assert.deepEqual(routes.sort(), [
      ' > DELETE /pets/:id > Pets.remove',
      ' > GET /api/owners/:id > Owners.show',
      'OwnersTest.creates > POST /api/owners/new > Owners.create',
      'OwnersTest.shows > GET /api/owners/by-id/:id > Owners.show',
      'Remote.all > GET /api/owners > Owners.list',
    ]);
  });

  it('links the tables of entities to repositories and queries', async () => {
    const { graph } = await snapshotOf({
      'build.gradle': SPRING,
      [`${MAIN}/Data.java`]: `
        package p;
        import jakarta.persistence.*;
        @Entity @Table(name = "owners") class Owner {}
        @Entity class PetType {}
        interface Owners extends JpaRepository<Owner, Long> { Owner findByName(String name); }
        class Data {
          void add(Owners owners, Owner owner) { owners.save(owner); }
          void count(String column) { jdbc.query("select " + column + " from pet_type"); }
          void kinds() { em.createQuery("select t from PetType t"); }
          void unrelated(Object file) { editor.save(file); }
        }`,
    });
    const tables = graph.symbolsOfKind('table').map((it) => `${it.name}: ${usersOf(graph, it)}`);
    assert.deepEqual(tables.sort(), [
      'owners: Data.add,Owner,Owners.findByName',
      'pet_type: Data.count,Data.kinds,PetType',
    ]);
  });
});

describe('JVM test runners', () => {
  it('runs what JUnit 3, 4 and 5 run', async () => {
    const snapshot = await checkDead({
      'build.gradle': gradle('org.junit.jupiter:junit-jupiter', 'junit:junit'),
      [`${MAIN}/Cart.java`]: 'package p; class Cart { int total() { return 0; } } // dead: test-only',
      [`${TEST}/CartChecks.java`]: `
        package p;
        import org.junit.jupiter.api.*;
        class CartChecks {
          @BeforeEach void prepare() {}
          @AfterAll static void finish() {}
          @Test void totals() { new Cart().total(); }
          @ParameterizedTest @MethodSource("sizes") @MethodSource("p.Samples#more") void sized(int size) {}
          @ParameterizedTest @MethodSource void named(int size) {}
          static int[] sizes() { return null; }
          static int[] named() { return null; }
          void forgotten() {} // dead: certain
          @Nested class WhenEmpty { @Test void isZero() {} }
        }
        class Samples { static int[] more() { return null; } }
        class Inherits extends CartChecks { @Override void prepare() {} @Override void totals() {} }
        class OldStyle extends junit.framework.TestCase { protected void setUp() {} public void testAdds() {} }
        class Fixtures {} // dead: certain`,
    });
    assert.deepEqual(testsIn(snapshot), [
      'CartChecks.WhenEmpty.isZero',
      'CartChecks.named',
      'CartChecks.sized',
      'CartChecks.totals',
      'OldStyle.testAdds',
    ]);
  });

  it('runs what TestNG runs', async () => {
    const snapshot = await checkDead({
      'build.gradle': gradle('org.testng:testng'),
      [`${TEST}/Checks.java`]: `
        package p;
        @Test class Checks {
          @BeforeMethod public void prepare() {}
          @DataProvider Object[][] rows() { return null; }
          public void adds() {}
          void forgotten() {} // dead: certain
        }`,
    });
    assert.deepEqual(testsIn(snapshot), ['Checks.adds']);
  });

  it("runs Spock's features, which keep Java code alive", async () => {
    const snapshot = await checkDead({
      'build.gradle': gradle('org.spockframework:spock-core'),
      [`${MAIN}/Cart.java`]: `
        package p;
        class Cart {
          public static void main(String[] args) {}
          int total(int count) { return 0; } // dead: test-only
          void empty() {} // dead: certain
        }`,
      'src/test/groovy/p/CartSpec.groovy': `
        package p
        import spock.lang.*
        class CartSpec extends Specification {
          def cart = new Cart()
          def setup() {}
          @Unroll
          def "totals #count items"() {
            expect: "a sum"
            cart.total(count) == sum
            where:
            count | sum
            1     | 2
          }
          def forgotten() {} // dead: likely
        }`,
    });
    assert.deepEqual(testsIn(snapshot), ['CartSpec.totals #count items']);
  });
});
