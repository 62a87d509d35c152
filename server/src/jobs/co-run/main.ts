import { overlapsOf } from '../../analysis/coverage/overlaps';
import { serveJob } from '../serve';

serveJob(overlapsOf);
