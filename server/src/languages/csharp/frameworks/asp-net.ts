import type { Framework, Match } from '../../../model/rules';

const CONTROLLERS: readonly Match[] = [
  { kind: 'class', named: '*Controller' },
  { kind: 'class', extends: 'Controller ControllerBase ApiController ODataController' },
  { kind: 'class', annotated: 'ApiController Controller' },
];

export const aspNet: Framework = {
  name: 'ASP.NET',
  packages:
    'Microsoft.NET.Sdk.Web Microsoft.NET.Sdk.Razor Microsoft.NET.Sdk.BlazorWebAssembly Microsoft.AspNetCore* Microsoft.AspNet.* System.Web*',
  imports: 'Microsoft.AspNetCore System.Web',
  rules: [
    ...CONTROLLERS.map((it) => ({ ...it, is: 'entry' as const, reason: 'an ASP.NET controller' })),
    ...CONTROLLERS.map((within) => ({
      within,
      annotated: '<action>',
      is: 'hook' as const,
      reason: 'an action of an ASP.NET controller',
    })),
    { kind: 'class', extends: 'PageModel', is: 'entry', reason: 'the model of a Razor page' },
    {
      within: { extends: 'PageModel' },
      named: 'OnGet* OnPost* OnPut* OnDelete* OnPatch* OnHead* OnOptions*',
      public: true,
      is: 'hook',
      reason: 'a handler of a Razor page',
    },
    {
      kind: 'class',
      extends: 'ViewComponent TagHelper HttpApplication',
      is: 'entry',
      reason: 'a class that ASP.NET finds by its base',
    },
    {
      kind: 'class',
      extends: 'IEndpoint IEndpointGroup Endpoint EndpointWithoutRequest EndpointGroupBase *CarterModule',
      is: 'entry',
      reason: 'an endpoint, which is found by its base',
    },
    {
      within: { extends: 'IEndpoint IEndpointGroup EndpointGroupBase' },
      named: 'Map MapEndpoint*',
      is: 'hook',
      reason: 'what declares the routes of an endpoint',
    },
    { kind: 'class', named: 'Program', is: 'entry', reason: 'the class of the program itself' },
    { kind: 'class', named: '*ViewComponent', is: 'entry', reason: 'a view component' },
    {
      kind: 'class',
      annotated: 'ViewComponent HtmlTargetElement',
      is: 'entry',
      reason: 'a class that views use by a tag',
    },
    {
      kind: 'method',
      named: 'Invoke InvokeAsync',
      public: true,
      is: 'hook',
      reason: 'called by ASP.NET on middleware and view components',
    },
    {
      within: { extends: 'Hub' },
      kind: 'method',
      public: true,
      is: 'hook',
      reason: 'a method of a SignalR hub',
    },
    {
      kind: 'class',
      named: 'Startup Startup*',
      has: 'Configure*',
      is: 'entry',
      reason: 'the startup class of ASP.NET',
    },
    {
      within: { named: '*Startup*' },
      named:
        'Configure Configure*Services Configure*Container ConfigureDevelopment ConfigureStaging ConfigureProduction Configuration',
      is: 'hook',
      reason: 'a method of the startup class',
    },
    {
      within: { named: 'Program' },
      named: 'CreateHostBuilder CreateWebHostBuilder BuildWebHost',
      is: 'hook',
      reason: 'a method that tools of ASP.NET look for',
    },
    {
      kind: 'method',
      named: 'BindAsync TryParse PopulateMetadata',
      is: 'possible',
      reason: 'a method that binds a parameter of a handler',
    },
    {
      within: { extends: 'HttpApplication' },
      named: 'Application_* Session_*',
      is: 'hook',
      reason: 'an event of the application',
    },
    {
      within: { extends: 'Page UserControl MasterPage' },
      named: 'Page_*',
      is: 'hook',
      reason: 'an event of a page',
    },
    {
      annotated: 'Parameter CascadingParameter Inject BindProperty',
      is: 'hook',
      reason: 'a property that ASP.NET sets',
    },
    {
      annotated:
        'NonAction NonHandler NonController Authorize AllowAnonymous Produces* Consumes ApiExplorerSettings EndpointSummary EndpointDescription',
      is: 'inert',
    },
  ],
};
