import { serveJob } from '../serve';
import { decompose, type Request } from './decompose';

serveJob((request: Request) => decompose(request));
