import type { Framework } from '../../../model/rules';

/** A function that is passed to a mux is a reference, and `ServeHTTP` a method of a standard interface: neither needs a rule. */
export const netHttp: Framework = {
  name: 'net/http',
  imports: 'net/http',
  rules: [
    {
      within: { has: 'SetCookies' },
      named: 'SetCookies Cookies',
      is: 'hook',
      reason: "a method of an HTTP client's cookie jar",
    },
    {
      within: { has: 'RoundTrip' },
      named: 'CloseIdleConnections CancelRequest',
      is: 'hook',
      reason: 'a method that an HTTP client looks for on its transport',
    },
    {
      within: { has: 'WriteHeader Unwrap' },
      named: 'EnableFullDuplex',
      is: 'hook',
      reason: 'a method that net/http looks for on a response writer',
    },
  ],
};
