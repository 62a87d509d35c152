import type { Framework } from '../../../model/rules';

export const click: Framework = {
  name: 'Click',
  packages: 'click rich_click asyncclick typer flask',
  imports: 'click rich_click asyncclick typer flask',
  rules: [
    { annotated: '*.command *.group', is: 'entry', reason: 'a Click command' },
    {
      annotated: '*.result_callback *.resultcallback *.callback *.call_on_close',
      is: 'entry',
      reason: 'a callback of a Click command',
    },
    { annotated: '*click.**.*option *click.**.argument *click.**.pass_* make_pass_decorator', is: 'inert' },
  ],
};
