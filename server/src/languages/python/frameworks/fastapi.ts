import type { Framework } from '../../../model/rules';

export const fastapi: Framework = {
  name: 'FastAPI',
  packages: 'fastapi fastapi_* starlette',
  imports: 'fastapi starlette',
  rules: [
    {
      annotated: `*.get *.post *.put *.patch *.delete *.head *.options *.trace *.route *.api_route *.websocket
        *.websocket_route`,
      is: 'entry',
      reason: 'a FastAPI path operation',
    },
    {
      annotated: '*.on_event *.middleware *.exception_handler',
      is: 'entry',
      reason: 'a hook of a FastAPI application',
    },
    { kind: 'function', exported: 'create_app', is: 'entry', reason: 'an application factory' },
    // As in `uvicorn.run("app:build", factory=True)`.
    {
      spelledIn: ['main.py', '__main__.py'],
      kind: 'function',
      is: 'entry',
      reason: 'named to an ASGI server',
    },
  ],
};
