import { checkDead } from '../support/engine';

describe("dead code under Go's net/http", () => {
  it('keeps handlers, and the methods that the package looks for', () =>
    checkDead({
      'go.mod': 'module shop',
      'main.go': `
        package main
        import "net/http"
        type api struct{}
        func (api) ServeHTTP(http.ResponseWriter, *http.Request) {}
        func (api) list(http.ResponseWriter, *http.Request) {}
        func (api) unrouted(http.ResponseWriter, *http.Request) {} // dead: certain
        type transport struct{}
        func (transport) RoundTrip(*http.Request) (*http.Response, error) { return nil, nil }
        func (transport) CloseIdleConnections() {}
        func (transport) Reconnect() {} // dead: likely
        func health(http.ResponseWriter, *http.Request) {}
        func logged(next http.Handler) http.Handler { return next } // dead: certain
        func main() {
          http.HandleFunc("GET /health", health)
          http.Handle("/list", http.HandlerFunc(api{}.list))
          var t http.RoundTripper = transport{}
          _ = t
          http.ListenAndServe(":80", api{})
        }`,
    }));
});
