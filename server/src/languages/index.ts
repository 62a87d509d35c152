import type { Language } from '../model/language';
import { python } from './python';
import { typescript } from './typescript';

export const languages: readonly Language[] = [typescript, python];
