import assert from 'node:assert/strict';
import { tablesIn, tablesOf } from '../support/crossings';
import { snapshotOf } from '../support/engine';

describe('tables', () => {
  it('are one symbol for all the files and languages that declare or query them', async () => {
    const snapshot = await snapshotOf({
      'db/migrations/1.sql': 'CREATE TABLE users (id INT);\nGRANT SELECT ON users TO app;',
      'db/schema.sql': 'CREATE TABLE public."Users" (id INT);\nCREATE TABLE audit.users (id INT);',
      'a.ts': `
        const ALL = 'SELECT * FROM users';
        const list = (db) => db.query(ALL);
        const log = (db, id) => db.query(\`INSERT INTO audit.users VALUES (\${id})\`);
        const joined = (db) => db.query('SELECT 1 ' + 'FROM carts c ' + 'JOIN users ON 1');
        const recent = () => 'WITH latest AS (SELECT 1) ';
        const parted = (db) => db.query('SELECT * FROM latest');
        const hint = () => ['select file from disk', 'select name from users'];`,
      'b.py': `
        def rename(db):
            db.execute("UPDATE USERS "
                       "SET name = %s")
        def plain(db): db.execute("select name from pets")`,
      'c.go': 'package c\nfunc purge() { exec(`\n  DELETE FROM users WHERE id = $1`) }',
    });
    assert.deepEqual(tablesIn(snapshot), [
      'audit.users written by log',
      'carts read by joined',
      'pets read by plain',
      'Users read by ALL, list, joined, hint written by rename, purge',
    ]);
    assert.equal(snapshot.graph.symbolById('table:users').path, 'db/schema.sql');
  });

  it('come from Django’s models', async () => {
    const found = await tablesOf({
      'shop/__init__.py': '',
      'shop/models.py': `
        from django.db import models
        class Stamped(models.Model):
            class Meta:
                abstract = True
        class Order(Stamped):
            total = models.IntegerField()
            def close(self): self.save()
        class OpenOrder(Order):
            class Meta:
                proxy = True
        class Note(models.Model):
            class Meta:
                db_table = "notes"
        class Form:
            def save(self): pass`,
      'shop/views.py': `
        from django.shortcuts import get_object_or_404
        from .models import Form, Note, OpenOrder, Order
        def index(): return OpenOrder.objects.filter(total=0).count()
        def purge(): Order.objects.filter(total=0).delete()
        def edit():
            note = get_object_or_404(Note, pk=1)
            note.save()
        def each():
            for note in Note.objects.all(): note.delete()
        def peel(rows):
            rows = rows[0]
            rows.save()
            Note.objects.count()
        def other(): Form().save()`,
    });
    assert.deepEqual(found, [
      'notes read by edit, each, peel written by edit, each',
      'shop_order read by index written by Order.close, purge',
    ]);
  });

  it('come from SQLAlchemy’s models and tables', async () => {
    const found = await tablesOf({
      'models.py': `
        from sqlalchemy import Column, Table
        from sqlalchemy.orm import DeclarativeBase
        class Base(DeclarativeBase): pass
        class User(Base):
            __tablename__ = "people"
        tags = Table("tags", Base.metadata, Column("id"))`,
      'crud.py': `
        from sqlalchemy import select, update
        from models import User, tags
        def names(session): return session.scalars(select(User.name).join(tags))
        def add(session): session.add(User())
        def typed(session, user: User): session.delete(user)
        def bulk(): return update(User).values(name="")
        def purge(session): session.query(User).filter(1).delete()
        def tag(): return tags.insert()
        def unrelated(seen, options): seen.add(User()); options.get(User)`,
    });
    assert.deepEqual(found, [
      'people read by names written by add, typed, bulk, purge',
      'tags read by names written by tag',
    ]);
  });

  it('come from Prisma’s schema', async () => {
    const found = await tablesOf({
      'prisma/schema.prisma': `
        model BlogPost {
          id Int @id @map("post_id")
          @@map("posts")
        }
        // model Old {
        model User {
          id Int @id
        }`,
      'posts.ts': `
        const list = (prisma) => prisma.blogPost.findMany();
        const add = (prisma) => prisma.$transaction((tx) => tx.user.create({}));
        const unrelated = (api, prisma) => [api.user.create({}), prisma.old.findMany()];`,
    });
    assert.deepEqual(found, ['posts read by list', 'User written by add']);
  });

  it('come from TypeORM’s entities', async () => {
    const found = await tablesOf({
      'entities.ts': `
        import { BaseEntity, Entity } from 'typeorm';
        @Entity() export class UserProfile {}
        @Entity({ name: 'photos' }) export class Photo extends BaseEntity {}`,
      'service.ts': `
        import { Repository } from 'typeorm';
        import { Photo, UserProfile } from './entities';
        export class Service {
          constructor(private users: Repository<UserProfile>, private seen: UserProfile[]) {}
          list() { return this.users.findBy({}); }
          rename() { return this.users.createQueryBuilder().update().set({}).execute(); }
          cached() { return this.seen.find(Boolean); }
          photos(source) { const repo = source.getRepository(Photo); return repo.count(); }
          managed(manager) { return manager.delete(Photo, 1); }
          record(photo: Photo) { return photo.save(); }
        }`,
    });
    assert.deepEqual(found, [
      'photos read by Service.photos written by Service.managed, Service.record',
      'user_profile read by Service.list written by Service.rename',
    ]);
  });
});
