import type { LinkedFile } from '../../model/linked';
import type { Context } from '../context';
import { misfitCalls } from './calls';
import { misfitOverrides } from './overrides';

export function misfitsOf(context: Context): LinkedFile['misfits'] {
  const found = [...misfitCalls(context), ...misfitOverrides(context)];
  return found.length > 0 ? found : undefined;
}
