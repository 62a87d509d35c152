import { serveJob } from '../serve';
import { betweenness } from './betweenness';
import { communities } from './communities';
import type { Measures, Shapes } from '../../analysis/structure/measures';

serveJob(({ files, ties, calls }: Shapes): Measures => ({
  communities: communities(files, ties),
  ...betweenness(calls),
}));
