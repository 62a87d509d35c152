import assert from 'node:assert/strict';
import { routesOf } from '../support/crossings';

describe('routes in Python', () => {
  it('reads Flask, its blueprints, its test client and the forms of its templates', async () => {
    const found = await routesOf({
      'shop/__init__.py': `
        from flask import Flask
        from . import auth, cart
        def create_app():
            app = Flask(__name__)
            app.register_blueprint(auth.bp)
            app.register_blueprint(cart.bp, url_prefix="/basket")
            return app`,
      'shop/auth.py': `
        from flask import Blueprint
        from unittest import mock
        bp = Blueprint("auth", __name__, url_prefix="/auth")
        @bp.route("/login", methods=["GET", "POST"])
        def login(): pass
        @mock.patch("shop.cart")
        def patched(): pass`,
      'shop/cart.py': `
        from flask import Blueprint
        from flask.views import MethodView
        bp = Blueprint("cart", __name__, url_prefix="/cart")
        @bp.get("/<int:id>")
        def item(id): pass
        class Coupon(MethodView):
            def put(self): pass
        bp.add_url_rule("/coupon", view_func=Coupon.as_view("coupon"))`,
      'shop/templates/login.html': `<form method="post" action="{{ url_for('auth.login') }}"></form>`,
      'tests/test_shop.py': `
        def test_item(client): client.get("/basket/%d" % 3)
        def test_word(client): client.get("/basket/three")
        def test_key(settings): settings.get("/basket/3")`,
    });
    assert.deepEqual(found, [
      'GET /auth/login -> login',
      'POST /auth/login -> login <- shop/templates/login.html',
      'GET /basket/:id -> item <- test_item',
      'PUT /basket/coupon -> Coupon.put',
    ]);
  });

  it('reads FastAPI with a prefix from its settings, and requests by httpx and requests', async () => {
    const found = await routesOf({
      'config.py': 'class Settings:\n    API: str = "/api/v1"\nsettings = Settings()',
      'items.py': `
        from fastapi import APIRouter
        router = APIRouter(prefix="/items")
        @router.get("")
        def index(): pass
        @router.delete("/{id}")
        def remove(id): pass`,
      'main.py': `
        from fastapi import FastAPI
        import items
        from config import settings
        app = FastAPI()
        app.include_router(items.router, prefix=settings.API)`,
      'sync.py': `
        import httpx, requests
        from config import settings
        ours = httpx.Client(base_url="http://backend:8000/api/v1")
        theirs = httpx.Client(base_url="https://example.org/api/v1")
        def pull(): ours.get("/items")
        def leak(): theirs.get("/items")
        def drop(id): requests.delete(f"http://localhost{settings.API}/items/{id}")
        def again(id):
            url = "http://localhost/nothing"
            url = "http://localhost/api/v1/items/{}".format(id)
            requests.request("DELETE", url)`,
    });
    assert.deepEqual(found, [
      'GET /api/v1/items -> index <- pull',
      'DELETE /api/v1/items/:id -> remove <- drop, again',
    ]);
  });

  it('reads Django’s URLconfs, class-based views, view sets and named routes', async () => {
    const found = await routesOf({
      'site_/__init__.py': '',
      'site_/urls.py': `
        from django.urls import include, path
        urlpatterns = [path("", include("blog.urls"))]
        urlpatterns = [path("blog/", include(urlpatterns))]`,
      'blog/__init__.py': '',
      'blog/urls.py': `
        from django.contrib.auth.decorators import login_required
        from django.urls import include, path, re_path
        from rest_framework.routers import DefaultRouter
        from . import views
        app_name = "blog"
        router = DefaultRouter()
        router.register("tags", views.Tags, basename="tag")
        urlpatterns = [
            path("<int:pk>/", include([path("edit/", login_required(views.Edit.as_view()), name="edit")])),
            re_path(r"^archive/(?P<year>[0-9]{4})/$", views.archive),
            path("api/", include(router.urls)),
        ]`,
      'blog/views.py': `
        from django.views import View
        from rest_framework import viewsets
        from rest_framework.decorators import action
        def archive(request, year): pass
        class Edit(View):
            def get(self, request): pass
            def post(self, request): pass
        class Tags(viewsets.ReadOnlyModelViewSet):
            def list(self, request): pass
            @action(detail=True, methods=["post"])
            def pin(self, request): pass`,
      'blog/templates/edit.html': '<form action="{% url "blog:edit" post.pk %}" method="post"></form>',
      'blog/tests.py': `
        from django.test import TestCase
        from django.urls import reverse
        class Pages(TestCase):
            def setUp(self): self.url = reverse("blog:tag-list")
            def test_tags(self): self.client.get(self.url)
            def test_edit(self): self.client.get(reverse("blog:edit", args=[1]) + "?x=1")
            def test_archive(self): self.client.get("/blog/archive/2020/")`,
    });
    assert.deepEqual(found, [
      'GET /blog/:pk/edit -> Edit.get <- Pages.test_edit',
      'POST /blog/:pk/edit -> Edit.post <- blog/templates/edit.html',
      'GET /blog/api/tags -> Tags.list <- Pages.test_tags',
      'GET /blog/api/tags/:pk -> Tags',
      'POST /blog/api/tags/:pk/pin -> Tags.pin',
      'ANY /blog/archive/:year -> archive <- Pages.test_archive',
    ]);
  });
});

describe('routes in Go', () => {
  it('reads the patterns of net/http, and its requests', async () => {
    const found = await routesOf({
      'go.mod': 'module example.com/app',
      'main.go': `package main
        import ("fmt"; "net/http"; "net/http/httptest")
        type files struct{}
        func (files) ServeHTTP(http.ResponseWriter, *http.Request) {}
        func show(http.ResponseWriter, *http.Request) {}
        func logged(next http.Handler) http.Handler { return next }
        func main() {
          api := http.NewServeMux()
          api.Handle("GET /items/{id}", logged(http.HandlerFunc(show)))
          http.Handle("/api/", http.StripPrefix("/api", api))
          http.Handle("/files/", files{})
          http.HandleFunc("POST /{$}", func(w http.ResponseWriter, r *http.Request) { r.Header.Get("/api/items/1") })
        }
        func probe(id int) { httptest.NewRequest(http.MethodGet, fmt.Sprintf("/api/items/%d", id), nil) }
        func download() { http.Get("http://localhost:8080/files/a/b") }`,
    });
    assert.deepEqual(found, [
      'POST / (in place)',
      'GET /api/items/:id -> show, logged <- probe',
      'ANY /files/* -> files.ServeHTTP <- download',
    ]);
  });

  it('composes the groups of chi and gin, also through parameters', async () => {
    const found = await routesOf({
      'go.mod': 'module example.com/app',
      'chi.go': `package main
        import "github.com/go-chi/chi/v5"
        func list() {}
        func admin() chi.Router { r := chi.NewRouter(); r.Post("/reset", list); return r }
        func serve() {
          r := chi.NewRouter()
          r.Route("/posts", func(r chi.Router) { r.With(nil).Get("/", list) })
          r.Mount("/admin", admin())
        }`,
      'gin.go': `package main
        import ("github.com/gin-gonic/gin"; "example.com/app/users")
        func main() { v1 := gin.Default().Group("/v1"); users.Register(v1.Group("/users")) }`,
      'users/users.go': `package users
        import "github.com/gin-gonic/gin"
        func show(*gin.Context) {}
        func Register(group *gin.RouterGroup) { group.GET("/:id", show) }`,
    });
    assert.deepEqual(found, ['POST /admin/reset -> list', 'GET /posts -> list', 'GET /v1/users/:id -> show']);
  });
});
