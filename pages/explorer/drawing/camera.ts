import type { Point, Rect } from '../layout/scene';

/** A point of the scene is on screen at `point × zoom + (x, y)`. */
export interface Camera extends Point {
  zoom: number;
}

export type Size = Pick<Rect, 'width' | 'height'>;

export const ZOOM = { least: 0.1, legible: 0.72, fitted: 1.2, most: 3 };
const MARGIN = 24;
/** The trail lies over the top, and the status over the bottom. */
const BAND = 40;

const zoomToFit = (rect: Rect, { width, height }: Size) =>
  Math.min((width - 2 * MARGIN) / rect.width, (height - 2 * BAND) / rect.height);

/** Centres the rectangle. Where it does not fit at the least zoom, `start` is kept in sight. */
export function fitting(rect: Rect, size: Size, least: number, start: Rect = rect): Camera {
  const zoom = Math.max(least, Math.min(ZOOM.fitted, zoomToFit(rect, size)));
  return panning(centring(rect, size, zoom), start, size);
}

function centring(rect: Rect, size: Size, zoom: number): Camera {
  const x = size.width / 2 - (rect.x + rect.width / 2) * zoom;
  const y = size.height / 2 - (rect.y + rect.height / 2) * zoom;
  return panning({ x, y, zoom }, rect, size);
}

/** The least move that brings the rectangle into sight, or else its top left corner. */
export function panning({ x, y, zoom }: Camera, rect: Rect, size: Size): Camera {
  return {
    zoom,
    x: Math.max(MARGIN - rect.x * zoom, Math.min(x, size.width - MARGIN - (rect.x + rect.width) * zoom)),
    y: Math.max(BAND - rect.y * zoom, Math.min(y, size.height - BAND - (rect.y + rect.height) * zoom)),
  };
}

/** `about` is a point of the scene that stays where it is. */
export function zooming(camera: Camera, wanted: number, about: Point): Camera {
  const zoom = Math.max(ZOOM.least, Math.min(ZOOM.most, wanted));
  return { zoom, x: camera.x + about.x * (camera.zoom - zoom), y: camera.y + about.y * (camera.zoom - zoom) };
}

/** Brings the rectangle into sight, and zooms to where it fits, as far as its labels stay legible. */
export function revealing(camera: Camera, rect: Rect, size: Size): Camera {
  const zoom = Math.max(ZOOM.legible, Math.min(Math.max(camera.zoom, 1), zoomToFit(rect, size)));
  const near = zooming(camera, zoom, rect);
  const [moved, centred] = [panning(near, rect, size), centring(rect, size, zoom)];
  // Having to move at all, it leaves room on both sides.
  const along = (axis: 'x' | 'y') => (Math.abs(moved[axis] - near[axis]) < MARGIN ? moved : centred)[axis];
  return { zoom, x: along('x'), y: along('y') };
}
