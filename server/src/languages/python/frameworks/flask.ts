import type { Framework } from '../../../model/rules';

export const flask: Framework = {
  name: 'Flask',
  packages: 'flask flask_* quart',
  imports: 'flask quart',
  rules: [
    {
      annotated: '*.route *.get *.post *.put *.patch *.delete *.websocket *.endpoint',
      is: 'entry',
      reason: 'a Flask view',
    },
    {
      annotated: `*.before_* *.after_* *.teardown_* *.*errorhandler *.*context_processor *.*url_value_preprocessor
        *.*url_defaults *.record *.record_once *.connect *.connect_via *.*_loader *.*_handler *.on *.verify_*`,
      is: 'entry',
      reason: 'a hook of a Flask application',
    },
    {
      annotated: '*.*template_filter *.*template_test *.*template_global',
      is: 'entry',
      reason: 'offered to templates',
    },
    { kind: 'function', exported: 'create_app make_app', is: 'entry', reason: 'a Flask application factory' },
    {
      within: { extends: 'MethodView Resource' },
      named:
        'get post put patch delete head options trace propfind proppatch mkcol copy move lock unlock search',
      is: 'hook',
      reason: 'the handler of an HTTP method',
    },
    {
      annotated: '*login_required jwt_required with_appcontext stream_with_context cross_origin',
      is: 'inert',
    },
  ],
};
