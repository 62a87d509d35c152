import { modules } from '../../src/analysis/structure/modules';
import { snapshotOf } from '../support/engine';

const DEFAULTS = { by: 'file', links: 'all', scope: 'production', limit: 1000, offset: 0 };

export const askModules = (snapshot, query = {}) => modules(snapshot, { ...DEFAULTS, ...query }, new Map());

export const modulesOf = async (files, query) => askModules(await snapshotOf(files), query).result;

export const edgesIn = ({ edges }) => edges.items.map(({ from, to, kind }) => `${from} > ${to} ${kind}`);

export const edgesOf = async (files, query) => edgesIn(await modulesOf(files, query));
