import assert from 'node:assert/strict';
import { checkDead, symbolIn } from '../support/engine';

const PROJECT = { 'requirements.txt': 'Django==5.2', 'shop/__init__.py': '' };

describe('dead code under Django', () => {
  it('follows settings, URLconfs, middleware and commands', async () => {
    const snapshot = await checkDead({
      ...PROJECT,
      'settings.py': `
        INSTALLED_APPS = ["shop"]
        MIDDLEWARE = ["shop.middleware.Timing", "shop.middleware.locale"]
        AUTHENTICATION_BACKENDS = ["shop.auth.Token"]
        DATABASE_ROUTERS = [__name__ + ".Router"]
        class Router:
            def db_for_read(self, model): pass`,
      'shop/apps.py': `
        from django.apps import AppConfig
        class ShopConfig(AppConfig):
            def ready(self): from . import signals`,
      'shop/auth.py': `
        class Token:
            def authenticate(self, request): pass
            def get_user(self, pk): pass
            def revoke(self): pass  # dead: certain`,
      'shop/middleware.py': `
        class Timing:
            def __call__(self, request): pass
            def process_view(self, request): pass
        def locale(get_response): pass
        class Unlisted:  # dead: certain
            def process_view(self, request): pass`,
      'shop/elsewhere.py': `class Timing: pass  # dead: likely`,
      'shop/urls.py': `
        from django.urls import path
        from . import views
        urlpatterns = [path("", views.index), path("cart/", views.Cart.as_view())]
        handler404 = "shop.views.missing"`,
      'shop/views.py': `
        from django.contrib.auth.decorators import login_required
        from django.views import View
        from django.views.decorators.http import require_POST
        @login_required
        def index(request): pass
        def missing(request, exception): pass
        @login_required
        @require_POST
        def unrouted(request): pass  # dead: certain
        class Cart(View):
            def get(self, request): pass
        class Unrouted(View):  # dead: likely
            def get(self, request): pass`,
      'shop/signals.py': `
        from django.db.models.signals import post_save
        from django.dispatch import receiver
        @receiver(post_save)
        def notify(sender, **kwargs): pass
        def disconnected(sender, **kwargs): pass  # dead: certain`,
      'shop/management/commands/restock.py': `
        from django.core.management.base import BaseCommand
        class Command(BaseCommand):
            def handle(self, *args): _count()
        def _count(): pass
        def _spare(): pass  # dead: certain`,
      'shop/migrations/0001_initial.py': `
        from django.db import migrations
        from shop.seed import fill
        class Migration(migrations.Migration):
            operations = [migrations.RunPython(fill)]`,
      'shop/seed.py': `def fill(apps, editor): pass`,
    });
    const reasonOf = (id) => snapshot.liveness.pathTo(symbolIn(snapshot, id)).reason;
    assert.equal(reasonOf('shop/middleware.py#Timing'), 'named by its dotted path, in settings.py');
    assert.equal(reasonOf('_count'), 'a management command');
    assert.equal(snapshot.liveness.entryReason(symbolIn(snapshot, 'notify')), 'a signal receiver');
  });

  it('knows models, forms, the admin and templates', () =>
    checkDead({
      ...PROJECT,
      'shop/models.py': `
        from django.db import models
        class Stamped:
            def delete(self): pass
            def touch(self): pass  # dead: certain
        class Item(Stamped, models.Model):
            class Meta:
                ordering = ["name"]
            def save(self): pass
            def clean(self): pass
            def get_absolute_url(self): pass
            def gross_price(self): pass  # dead: likely
            def discontinue(self): pass  # dead: certain
            def _stale(self): pass  # dead: certain`,
      'shop/forms.py': `
        from django import forms
        class Order(forms.Form):
            def clean_amount(self): pass
            def clean(self): pass
            def summary(self): pass  # dead: certain
        FORM = Order`,
      'shop/admin.py': `
        from django.contrib import admin
        @admin.register(object)
        class ItemAdmin(admin.ModelAdmin):
            @admin.display(boolean=True)
            def _in_stock(self, item): pass
            def get_queryset(self, request): pass
        class Unregistered(admin.ModelAdmin): pass  # dead: likely`,
      'shop/templatetags/prices.py': `
        from django import template
        register = template.Library()
        @register.filter
        def euros(value): pass
        @register.simple_tag(takes_context=True)
        def total(context): pass
        def dollars(value): pass  # dead: certain`,
      'shop/templates/shop/item.html': `<p>{{ item.gross_price|euros }}</p>`,
    }));

  it('knows REST framework', () =>
    checkDead({
      'requirements.txt': 'djangorestframework',
      'api.py': `
        from rest_framework import routers, serializers, viewsets
        from rest_framework.decorators import action, api_view
        class Audited:
            def validate_author(self, value): pass
        class NoteSerializer(Audited, serializers.ModelSerializer):
            def get_excerpt(self, note): pass
        class Notes(viewsets.ModelViewSet):
            serializer_class = NoteSerializer
            @action(detail=True)
            def _archive(self, request): pass
        @api_view(["GET"])
        def unrouted(request): pass  # dead: certain
        routers.DefaultRouter().register("notes", Notes)`,
    }));

  it('applies to Django itself, whose bases are in the workspace', () =>
    checkDead({
      'pyproject.toml': '[project]\nname = "Django"\nclassifiers = ["Private :: Do Not Upload"]',
      'django/__init__.py': '',
      'django/views/base.py': `
        class View: pass
        class Redirect(View):
            def get(self, request): pass
            def fetch(self, request): pass  # dead: certain
        ROUTED = Redirect`,
    }));
});
