import { csproj } from '../support/dotnet';
import { checkEdits } from '../support/edits';

const START = {
  'App/App.csproj': csproj({ sdk: 'Microsoft.NET.Sdk.Web', projects: ['../Core/Core.csproj'] }),
  'App/Run.cs': `using Core;
    class Run : Form { void Go(Store store) { store.Load().Use(1); store.Each(it => it.Use("a")); Draw(); Saw.Cut(); store.Extra(); } }
    public class CartController : Api { [HttpGet] public void List() {} }`,
  'Core/Core.csproj': csproj(),
  'Core/Store.cs': `namespace Core;
    public class Store { public Item Load() => null; public void Each(System.Action<Item> visit) {} }`,
  'Core/Item.cs': `namespace Core;
    public class Item { public virtual void Use(object any) {} }
    public class Other { public void Use(object any) {} }
    [Route("api/[controller]")] public class Api : ControllerBase {}`,
  'Core/Form.cs': 'namespace Core; public partial class Form {}',
  'Tools/Tools.csproj': csproj(),
  'Tools/Saw.cs': 'namespace Tools; public class Saw { public static void Cut() {} }',
};
const changed = (file, from, to) => ({ [file]: START[file].replace(from, to) });

describe('editing C#', () => {
  it('gives the same graph as a fresh index', () =>
    checkEdits(START, {
      'an overload': changed('Core/Item.cs', '{} }', '{} public void Use(int n) {} }'),
      'a result type': changed('Core/Store.cs', 'Item Load', 'Other Load'),
      "a delegate's parameter": changed('Core/Store.cs', '<Item>', '<Other>'),
      'a new part': { 'Core/A.cs': 'namespace Core; public partial class Form { protected void Draw() {} }' },
      'an extension': {
        'Core/More.cs':
          'namespace Core; public static class More { public static void Extra(this Store it) {} }',
      },
      'a nearer type': { 'App/Saw.cs': 'class Saw { public static void Cut() {} }' },
      'a global using': { 'App/Saw.cs': 'global using Tools;' },
      'a reference': changed(
        'App/App.csproj',
        '../Core/Core.csproj',
        '../Core/Core.csproj;../Tools/Tools.csproj',
      ),
      'an inherited template': changed('Core/Item.cs', 'api/', 'v2/'),
      'a part is removed': { 'Core/A.cs': null },
      'the using is removed': { 'App/Saw.cs': null },
    }));
});
