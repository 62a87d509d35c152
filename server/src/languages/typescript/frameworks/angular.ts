import type { Framework } from '../../../model/rules';
import { loaded } from './loaded';

const LIFECYCLE = `ngOnInit ngOnChanges ngOnDestroy ngDoCheck ngAfterContentInit ngAfterContentChecked ngAfterViewInit
  ngAfterViewChecked ngDoBootstrap ngTemplateContextGuard ngTemplateGuard_*`;
const ROUTING = 'canActivate canActivateChild canDeactivate canMatch canLoad resolve';
const FORMS =
  'writeValue registerOnChange registerOnTouched setDisabledState validate registerOnValidatorChange';
/** All their methods are named in the rules. */
const INTERFACES = `OnInit OnChanges OnDestroy DoCheck AfterContentInit AfterContentChecked AfterViewInit AfterViewChecked
  DoBootstrap PipeTransform CanActivate CanActivateChild CanDeactivate CanMatch CanLoad Resolve HttpInterceptor
  ControlValueAccessor Validator AsyncValidator ErrorHandler`;
const DECLARED = 'Component Directive Pipe NgModule';

export const angular: Framework = {
  name: 'Angular',
  packages: '@angular/core',
  imports: '@angular/core',
  rules: [
    { annotated: DECLARED, kind: 'class', is: 'entry', reason: 'declared to Angular' },
    { annotated: 'Injectable Service Inject Optional Self SkipSelf Host Attribute', is: 'inert' },
    {
      annotated: 'HostListener HostBinding Input Output ViewChild ViewChildren ContentChild ContentChildren',
      is: 'hook',
      reason: 'bound by Angular',
    },
    { annotated: 'Action Selector', is: 'hook', reason: 'called by an NGXS store' },
    { named: LIFECYCLE, kind: 'method', is: 'hook', reason: 'a lifecycle hook of Angular' },
    { within: { annotated: 'Pipe' }, named: 'transform', is: 'hook', reason: "a pipe's function" },
    { within: { kind: 'class' }, named: ROUTING, is: 'hook', reason: 'a guard or resolver of a route' },
    {
      within: { annotated: 'Injectable Service' },
      named: 'intercept handleError',
      is: 'hook',
      reason: 'called by Angular on a provider',
    },
    { within: { extends: 'HttpInterceptor ErrorHandler' }, named: 'intercept handleError', is: 'hook' },
    {
      within: { annotated: 'Component Directive' },
      named: FORMS,
      is: 'hook',
      reason: "called by Angular's forms",
    },
    { within: { extends: 'ControlValueAccessor *Validator' }, named: FORMS, is: 'hook' },
    { extends: INTERFACES.split(/\s+/).map((name) => `@angular.**.${name}`), is: 'inert' },
    loaded('{main.server,server}', 'default reqHandler app', "an entry of Angular's server"),
    loaded('environments/environment.*', '*', 'a file that an Angular build swaps in'),
  ],
};
