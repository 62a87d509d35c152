/** The routes that a class-based view or a view set serves, by its own methods and by its bases. */
import { ANY_METHOD, type ClassOutline, type ImpliedRoute } from '../../model/crossings';
import { words } from '../common/words';

interface Action {
  /** The method that a generic view or a view set has for it. */
  name: string;
  method: string;
  /** Whether it is on one object, and so has a key in its path. */
  detail: boolean;
  /** The bases that provide it. */
  from: RegExp;
  /** The methods that the framework calls on the way. */
  hooks: string;
}

const ACTIONS: readonly Action[] = [
  {
    name: 'list',
    method: 'GET',
    detail: false,
    from: /List|ModelViewSet$/,
    hooks: 'queryset get_queryset filter_queryset',
  },
  { name: 'create', method: 'POST', detail: false, from: /Create|^ModelViewSet$/, hooks: 'perform_create' },
  {
    name: 'retrieve',
    method: 'GET',
    detail: true,
    from: /Retrieve|ModelViewSet$/,
    hooks: 'queryset get_queryset get_object',
  },
  {
    name: 'update',
    method: 'PUT',
    detail: true,
    from: /Update(?!View)|^ModelViewSet$/,
    hooks: 'get_object perform_update',
  },
  {
    name: 'partial_update',
    method: 'PATCH',
    detail: true,
    from: /Update(?!View)|^ModelViewSet$/,
    hooks: 'update get_object perform_update',
  },
  {
    name: 'destroy',
    method: 'DELETE',
    detail: true,
    from: /Destroy|^ModelViewSet$/,
    hooks: 'get_object perform_destroy',
  },
];

const FORM_VIEW = /^(?:Form|Create|Update|Delete|Login|Password\w+)View$/;
const PAGE_VIEW = /^(?:Template|Detail|Redirect|\w*Archive\w*)View$/;
const FORM_HOOKS = words('form_valid form_invalid get_form get_form_kwargs get_object get_success_url');
const PAGE_HOOKS = words('queryset get_context_data get_queryset get_object get_redirect_url');
const METHODS = words('GET POST PUT PATCH DELETE');
const EVERY_REQUEST = words('dispatch dispatch_request');

const provides = ({ bases }: ClassOutline, from: RegExp): boolean => bases.some((it) => from.test(it));

function ofView(view: ClassOutline): ImpliedRoute[] {
  const routes = METHODS.flatMap((method): ImpliedRoute[] => {
    const actions = ACTIONS.filter((it) => it.method === method && provides(view, it.from));
    const isForm = (method === 'GET' || method === 'POST') && provides(view, FORM_VIEW);
    const isPage = method === 'GET' && (isForm || provides(view, PAGE_VIEW) || actions.length > 0);
    const own = method.toLowerCase();
    if (!view.has(own) && actions.length === 0 && !isForm && !isPage) return [];
    const hooks = [
      ...actions.flatMap(({ name, hooks }) => [...words(hooks), name]),
      ...(isPage ? PAGE_HOOKS : isForm ? FORM_HOOKS : []),
    ];
    return [{ method, path: '', handlers: [...EVERY_REQUEST, ...hooks, own] }];
  });
  return routes.length > 0 ? routes : [{ method: ANY_METHOD, path: '', handlers: EVERY_REQUEST }];
}

function ofViewSet(view: ClassOutline): ImpliedRoute[] {
  return ACTIONS.filter(({ name, from }) => view.has(name) || provides(view, from)).map(
    ({ name, method, detail, hooks }) => ({
      method,
      path: detail ? '{pk}' : '',
      handlers: [...words(hooks), name],
      name: detail ? 'detail' : 'list',
    }),
  );
}

export const routesOfClass = (style: string, view: ClassOutline): ImpliedRoute[] =>
  style === 'viewset' ? ofViewSet(view) : ofView(view);
