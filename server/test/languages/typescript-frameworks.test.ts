import { checkCalls, checkDead } from '../support/engine';
import { using } from './manifests';

describe('dead code under a web framework', () => {
  const NEXT = {
    'lib/api.ts': `
      export async function GET() {}
      export function Shared() {}
      export function stale() {} // dead: certain`,
    'app/(shop)/[id]/page.tsx': `
      export default function Page() {}
      export async function generateMetadata() {}
      export function generateStaticParams() {}
      export function getServerSideProps() {} // dead: certain
      export function helper() {} // dead: certain`,
    'app/layout.tsx': `export { Shared as default } from '../lib/api';`,
    'app/api/route.ts': `
      export { GET } from '../../lib/api';
      function handler() {}
      export { handler as POST };
      export function get() {} // dead: certain`,
    'app/util.ts': 'export function GET() {} // dead: certain',
    'app/actions.ts': `
      'use server';
      export async function save() {}
      async function draft() {} // dead: certain`,
    'src/pages/a.tsx': `
      export default function A() {}
      export const getStaticProps = async () => {};
      export function generateMetadata() {} // dead: certain`,
    'middleware.ts': `export function middleware() {}\nexport function other() {} // dead: certain`,
    'next.config.js': `const config = { async redirects() {} };\nmodule.exports = config;`,
  };

  it('Next.js uses only some exports of its files', () => checkDead({ ...using('next'), ...NEXT }));

  it('the same files mean nothing without Next.js', () =>
    checkDead({
      ...using('react'),
      'app/page.tsx': 'export function generateMetadata() {} // dead: certain',
      'middleware.ts': 'export function middleware() {} // dead: certain',
    }));

  it('React calls lifecycle methods, and loads lazy components', () =>
    checkDead({
      ...using('react'),
      'Chart.tsx': 'export default function Chart() {}',
      'main.tsx': `
        import React, { lazy, PureComponent } from 'react';
        const Chart = lazy(() => import('./Chart'));
        class Boundary extends React.Component<{}> {
          static getDerivedStateFromError() {}
          componentDidCatch() {}
          retry = () => {};
          stale() {} // dead: certain
          render() { return <Chart onError={this.retry} />; }
        }
        class Spare extends PureComponent { render() {} } // dead: certain
        function useStale() {} // dead: certain
        document.append(<Boundary />);`,
    }));

  const ANGULAR = {
    ...using('@angular/core'),
    'cart.ts': `
      import { Injectable, Pipe, PipeTransform } from '@angular/core';
      import { CanActivate } from '@angular/router';
      @Injectable() export class Cart {
        total() {}
        ngOnDestroy() {}
        stale() {} // dead: certain
      }
      @Injectable() export class Spare {} // dead: certain
      @Injectable() export class Guard implements CanActivate {
        canActivate() {}
        unused() {} // dead: certain
      }
      @Pipe({ name: 'money' }) export class Money implements PipeTransform { transform() {} }
      class Fake {
        send() {} // dead: likely
      }
      export const routes = [{ canActivate: [Guard], providers: [{ provide: Cart, useClass: Fake }] }];`,
    'list.component.ts': `
      import { Component, HostBinding, HostListener, Input, OnInit } from '@angular/core';
      import { Cart } from './cart';
      @Component({ templateUrl: './list.component.html', host: { '(keyup)': 'press($event)', role: 'list' } })
      export class List implements OnInit {
        constructor(public cart: Cart) {}
        @Input() set item(value) {}
        @HostBinding('class.on') get on() {}
        @HostListener('click') clicked() {}
        ngOnInit() {}
        press(event) {}
        protected remove(item) {}
        get rows() {}
        byId() {}
        isEmpty() {}
        money() {} // dead: likely
        unnamed() {} // dead: certain
      }`,
    'list.component.html': `
      <li *ngFor="let row of rows; trackBy: byId" (click)="remove(row)" title="a {{ cart.total() | money: 'x' }}">unnamed</li>
      @if (1 < 2 && isEmpty()) { <b [a]="{ unnamed: 1 }"></b> }`,
  };

  it('Angular calls hooks, pipes, guards and what templates name', () => checkDead(ANGULAR));

  it("links Angular's inline templates for certain, and those in files as likely", () =>
    checkCalls({
      ...using('@angular/core'),
      'a.ts': `
        import { Component, inject } from '@angular/core';
        class Cart { total() {} }
        @Component({ template: \`
          <a (click)="save(cart?.total())">{{ label }}</a> // -> A.save, Cart.total, A.label
          @for (it of all(); track it.id) { {{ it | save }} } // -> A.all
        \` })
        export class A { cart = inject(Cart); save(n) {} all() {} get label() {} }`,
      'b.ts': `
        import { Component } from '@angular/core';
        @Component({ templateUrl: './b.html' }) export class B { send() {} }`,
      'b.html': '<form (ngSubmit)="send()"></form> // -> B.send?flow',
    }));

  it('NestJS calls handlers, hooks and guards, but no service', () =>
    checkDead({
      ...using('@nestjs/common'),
      'cats.ts': `
        import { Body, CanActivate, Controller, Get, HttpCode, Injectable, Module, UseGuards } from '@nestjs/common';
        import { Cron } from '@nestjs/schedule';
        import { Traced } from 'tracing';
        @Injectable() class Guard implements CanActivate { canActivate() {} }
        @Injectable() class Cats {
          all() {}
          onModuleInit() {}
          @Cron('* * * * *') feed() {}
          stale() {} // dead: certain
          @Traced() traced() {} // dead: likely
        }
        @Injectable() class Spare {} // dead: certain
        @Controller() class CatsController {
          constructor(private readonly cats: Cats) {}
          @Get() @UseGuards(Guard) list() { return this.cats.all(); }
          @HttpCode(204) unrouted(@Body() body) {} // dead: certain
        }
        @Module({ controllers: [CatsController], providers: [Cats] })
        export class App { configure() {} }`,
    }));

  it('Express calls what it is handed', () =>
    checkDead({
      ...using('express'),
      'users.js': `
        exports.list = (req, res) => {};
        exports.stale = (req, res) => {}; // dead: certain`,
      'app.js': `
        const express = require('express');
        const users = require('./users');
        function failed(error, req, res, next) {}
        function logged(req, res, next) {} // dead: certain
        class Storage { _handleFile() {} }
        express().get('/users', users.list).use(failed, new Storage());`,
    }));

  it('a runtime serves what a Hono application exports', () =>
    checkDead({
      ...using('hono'),
      'src/index.ts': `
        import { Hono } from 'hono';
        import { HTTPException } from 'hono/http-exception';
        class Gone extends HTTPException {
          getResponse() {}
          stale() {} // dead: certain
        }
        const show = () => { throw new Gone(); };
        export const unrouted = () => {}; // dead: certain
        const worker = { fetch: new Hono().get('/', show).fetch, async scheduled() {} };
        export default worker;`,
    }));

  it('SvelteKit and Nuxt load files by their places', () =>
    checkDead({
      'kit/package.json': using('@sveltejs/kit')['package.json'],
      'kit/src/routes/[id]/+page.server.ts': `
        export function load() {}
        export const actions = { async save() {} };
        export function _stale() {} // dead: certain`,
      'kit/src/hooks.server.ts': 'export const handle = () => {};',
      'nuxt/package.json': using('nuxt')['package.json'],
      'nuxt/app/composables/cart.ts': `export function useCart() {}\nexport function useSpelled() {}\nexport function useSpare() {} // dead: likely`,
      'nuxt/app/plugins/a.ts': `import { useSpelled as use } from '#imports';\nexport default () => use();`,
      'nuxt/app/composables/useUser.ts': 'export default function () {}',
      'nuxt/app/pages/index.vue': '<template>{{ useCart() }}</template>',
      'nuxt/server/api/a.get.ts': `export default () => {};\nfunction stale() {} // dead: certain`,
    }));
});

describe('dead code behind a computed name', () => {
  it('is doubted when the member is read before it is called', () =>
    checkDead({
      ...using('x'),
      'a.ts': `
        class Bus {
          emit(type) { const handler = this['on' + type]; handler(); }
          onOpen() {}
          close() {} // dead: certain
        }
        class Commands {
          run(name) { return (this as any)[name]; }
          private undo() {} // dead: likely
        }
        class Limits {
          get depth() {} // dead: likely
        }
        class Bag {
          put(key, value) { this[key] = value; }
          clear() {} // dead: certain
        }
        const key = process.argv[2];
        new Bus().emit(key), new Commands().run(key), new Bag().put(key, new Limits()[key]);`,
    }));
});

describe('dead code behind decorators', () => {
  it('is live where a known library registers it, and likely where an unknown one may', () =>
    checkDead({
      ...using('typeorm class-transformer routing-controllers lit'),
      'a.ts': `
        import { BeforeInsert, Entity } from 'typeorm';
        import { Expose } from 'class-transformer';
        import { Get, JsonController } from 'routing-controllers';
        import { customElement } from 'lit/decorators.js';
        import { Plugin } from 'other';
        @Entity() export class User {
          @BeforeInsert() hash() {}
          @Expose() get fullName() {}
          stale() {} // dead: certain
        }
        @JsonController() export class Users { @Get('/') all() {} }
        @customElement('a-b') export class Element {}
        @Plugin() export class Other {} // dead: likely`,
      'db/knex_migrations/2024_users.js': 'exports.up = () => {};',
      'cypress/plugins/index.js': 'module.exports = (on) => {};',
      '.tool/task.js': 'export function perform() {} // dead: likely',
    }));
});
