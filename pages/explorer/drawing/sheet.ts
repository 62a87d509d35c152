import type cytoscape from 'cytoscape';
import { colorOf } from '../../common/theme';
import { FAMILIES } from '../words';

const ABOVE_BOXES = 1000;

/** How the marks, areas and lines look in the present theme. */
export function sheet(): cytoscape.StylesheetJson {
  const [background, line, accent] = [colorOf('--background'), colorOf('--line'), colorOf('--accent')];
  const rules: Record<string, Record<string, string | number>> = {
    '*': { events: 'no', 'z-index-compare': 'manual', 'overlay-opacity': 0 },
    core: { 'active-bg-opacity': 0 },
    node: { width: 'data(width)', height: 'data(height)', opacity: 'data(opacity)' },
    '.box': {
      shape: 'round-rectangle',
      'corner-radius': '9',
      'background-color': colorOf('--surface'),
      'border-width': 1,
      'border-color': colorOf('--border'),
      'z-index': 'data(level)',
    },
    '.inner': { 'background-color': background },
    '.ring': {
      'background-color': accent,
      'background-opacity': 0.028,
      'border-width': 1,
      'border-color': accent,
      'border-opacity': 0.22,
      'z-index': 0,
    },
    '.dot': { 'z-index': ABOVE_BOXES + 3, 'outline-width': 1.5, 'outline-color': background },
    '.square': { shape: 'round-rectangle' },
    ...Object.fromEntries(
      Object.keys(FAMILIES).map((family) => [`.${family}`, { 'background-color': colorOf(`--${family}`) }]),
    ),
    '.more': { 'background-color': background, 'border-width': 1.5, 'border-color': colorOf('--muted') },
    '.centre': { 'outline-width': 3, 'outline-offset': 4, 'outline-color': accent },
    edge: {
      width: 'data(width)',
      opacity: 'data(opacity)',
      'curve-style': 'unbundled-bezier',
      'edge-distances': 'node-position',
      'control-point-weights': 'data(weights)',
      'control-point-distances': 'data(distances)',
      'source-endpoint': 'data(start)',
      'target-endpoint': 'data(end)',
      'line-color': line,
      'target-arrow-color': line,
      'target-arrow-shape': 'triangle',
      'arrow-scale': 0.7,
      'z-index': ABOVE_BOXES,
    },
    // Each hides those under it, since dashes that run together would fill each other's gaps.
    '.uncertain': {
      'line-style': 'dashed',
      'line-dash-pattern': '4 4',
      'underlay-color': background,
      'underlay-opacity': 1,
      'underlay-padding': 'data(halfWidth)',
      'z-index': ABOVE_BOXES - 1,
    },
    '.uncertain.on-surface': { 'underlay-color': colorOf('--surface') },
    'node.faded': { opacity: 0.3 },
    'edge.faded': { opacity: 0.15 },
    '.lit': { opacity: 1, 'line-color': accent, 'target-arrow-color': accent, 'z-index': ABOVE_BOXES + 2 },
    '.lit.uncertain': { 'z-index': ABOVE_BOXES + 1 },
    '.outward': { 'line-color': colorOf('--outward'), 'target-arrow-color': colorOf('--outward') },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}
