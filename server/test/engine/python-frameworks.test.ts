import { checkDead } from '../support/engine';

const using = (...packages) => ({ 'requirements.txt': packages.join('\n') });

describe('dead code under Python’s frameworks', () => {
  it('knows pytest', () =>
    checkDead({
      ...using('pytest'),
      'conftest.py': `
        import pytest
        @pytest.fixture(autouse=True)
        def clean_slate(): _reset()
        def _reset(): pass
        def pytest_addoption(parser): pass
        def leftover(): pass  # dead: certain`,
      'plugin.py': `
        class Timer:
            def pytest_runtest_call(self): pass
            def report(self): pass  # dead: certain
        PLUGIN = Timer()`,
      'test_cart.py': `
        import pytest
        @pytest.mark.parametrize("n", [1])
        def test_total(n):
            class Invalid(int, str): pass
        @pytest.mark.slow
        def check_forgotten(): pass  # dead: certain`,
    }));

  it('knows unittest', () =>
    checkDead({
      ...using(),
      'test_cart.py': `
        import unittest
        from unittest import mock
        class Shared:
            def setUp(self): pass
        class Cart(Shared, unittest.TestCase):
            @classmethod
            def setUpClass(cls): pass
            def shortDescription(self): pass
            @unittest.skip("later")
            def test_total(self): self.fill()
            def fill(self): pass
            def drain(self): pass  # dead: certain
            @mock.patch("os.remove")
            def check_forgotten(self, remove): pass  # dead: certain
        def load_tests(loader, tests, pattern): pass`,
    }));

  it('knows Flask', () =>
    checkDead({
      ...using('Flask>=3'),
      'app.py': `
        from flask import Flask
        from views import pages, Users
        def create_app():
            app = Flask(__name__)
            app.register_blueprint(pages)
            app.add_url_rule("/users", view_func=Users.as_view("users"))
            @app.errorhandler(404)
            def missing(error): pass
            @app.cli.command()
            def seed(): pass
            def spare(): pass  # dead: certain
            return app
        def _old_factory(app):  # dead: certain
            @app.route("/old")
            def old(): _only_for_old()
        def _only_for_old(): pass  # dead: certain`,
      'views.py': `
        from flask import Blueprint
        from flask.views import MethodView
        from flask_login import login_required
        pages = Blueprint("pages", __name__)
        @pages.get("/")
        @login_required
        def index(): pass
        @pages.before_app_request
        def load_user(): pass
        @pages.app_template_filter("euros")
        def euros(value): pass
        @login_required
        def unrouted(): pass  # dead: certain
        class Users(MethodView):
            def post(self): pass`,
    }));

  it('knows FastAPI', () =>
    checkDead({
      ...using('fastapi[standard]'),
      'main.py': `
        from typing import Annotated
        from fastapi import APIRouter, Depends, FastAPI
        def lifespan(app): yield
        app = FastAPI(lifespan=lifespan)
        router = APIRouter()
        def session(): pass
        def user(): pass
        def unused_dependency(): pass  # dead: certain
        @router.get("/items")
        async def items(db=Depends(session), who: Annotated[str, Depends(user)] = ""): pass
        @app.websocket("/feed")
        async def feed(socket): pass
        @app.exception_handler(ValueError)
        def invalid(request, error): pass
        @app.middleware("http")
        async def timing(request, call_next): pass`,
    }));

  it('knows Click', () =>
    checkDead({
      ...using('click'),
      'tool.py': `
        import click
        pass_state = click.make_pass_decorator(dict)
        def check(ctx, param, value): pass
        @click.group()
        def cli(): pass
        @cli.command()
        @click.option("--count", callback=check)
        def sync(count): pass
        @cli.result_callback()
        def finish(result): pass
        @click.option("--force")
        @pass_state
        def never_a_command(state, force): pass  # dead: certain`,
    }));

  it('knows Celery', () =>
    checkDead({
      ...using('celery'),
      'celeryconfig.py': `task_routes = ("tasks.route",)`,
      'tasks.py': `
        from celery import Celery, Task, shared_task, signals
        app = Celery()
        class Retrying(Task):
            def on_failure(self, *args): pass
        @app.task(base=Retrying)
        def send(): pass
        @shared_task
        def sweep(): pass
        @signals.worker_ready.connect
        def warm_up(**kwargs): pass
        def route(name): pass
        def not_a_task(): pass  # dead: certain`,
    }));

  it('knows Pydantic', () =>
    checkDead({
      ...using('pydantic'),
      'models.py': `
        from pydantic import BaseModel, computed_field, field_validator, validate_call
        class Base(BaseModel):
            class Config:
                @staticmethod
                def json_schema_extra(schema): pass
        class User(Base):
            @field_validator("name")
            @classmethod
            def _not_blank(cls, name): pass
            @computed_field
            @property
            def initials(self): pass
            def model_post_init(self, context): pass
            def greet(self): pass  # dead: certain
        class Unused(BaseModel):  # dead: certain
            @field_validator("name")
            def check(cls, name): pass
        @validate_call
        def uncalled(n: int): pass  # dead: certain
        User()`,
    }));

  it('knows SQLAlchemy and Alembic', () =>
    checkDead({
      ...using('SQLAlchemy', 'alembic'),
      'db.py': `from sqlalchemy.orm import declarative_base\nBase = declarative_base()`,
      'models.py': `
        from sqlalchemy import event
        from sqlalchemy.ext.hybrid import hybrid_property
        from sqlalchemy.orm import declared_attr, validates
        from db import Base
        class Named:
            @declared_attr
            def label(cls): pass
        class User(Named, Base):
            __tablename__ = "users"
            @validates("email")
            def _check_email(self, key, email): pass
            @property
            def initials(self): pass  # dead: likely
            def deactivate(self): pass  # dead: certain
        @event.listens_for("mapper", "before_insert")
        def stamp(mapper, connection, target): pass
        def default_role(): pass`,
      'alembic/versions/a1_start.py': `
        from models import default_role
        def upgrade(): default_role()
        def downgrade(): pass`,
    }));

  it('knows the standard library’s registries and protocols', () =>
    checkDead({
      ...using(),
      'main.py': `
        import atexit, functools, io, textwrap
        from outside import Base
        @atexit.register
        def goodbye(): pass
        @functools.singledispatch
        def show(value): pass
        @show.register
        def _(value: int): pass
        class Stream:
            def read(self): pass
            def seekable(self): pass
        class Wrapper(textwrap.TextWrapper):
            def _handle_long_word(self): pass
        class Child(Base):
            def _step(self): super()._step()
            def _own(self): pass  # dead: likely
        class Plugin:
            def __init_subclass__(cls, key=None): pass
        class Keyed(Plugin, key="a"): pass
        class Bare(Plugin): pass  # dead: likely
        show(Wrapper()), io.TextIOWrapper(Stream()), Child()`,
    }));

  it('applies a framework’s rules only in the packages that declare or import it', () => {
    const tasks = `from company import app\n@app.task\ndef send(): pass`;
    return checkDead({
      'declares/requirements.txt': 'celery',
      'declares/tasks.py': tasks,
      'imports/requirements.txt': '',
      'imports/worker.py': 'import celery',
      'imports/tasks.py': tasks,
      'neither/requirements.txt': 'requests',
      'neither/tasks.py': `${tasks}  # dead: likely`,
    });
  });
});
