/** Which model `--download-model` gets, and where a model's files are looked for. */
import fs from 'node:fs';
import path from 'node:path';
import type { ModelFiles } from '../../jobs/search/requests';

export interface PublishedFile {
  /** From the top of the model's repository, and of its folder. */
  path: string;
  bytes: number;
  sha256: string;
}

export const MODEL = 'Xenova/all-MiniLM-L6-v2';

export const PUBLISHED: Record<'tokenizer' | 'weights', PublishedFile> = {
  tokenizer: {
    path: 'tokenizer.json',
    bytes: 711_661,
    sha256: 'da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0',
  },
  weights: {
    path: 'onnx/model_quantized.onnx',
    bytes: 22_972_370,
    sha256: 'afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1',
  },
};

const WEIGHTS = [PUBLISHED.weights.path, 'model_quantized.onnx', 'onnx/model.onnx', 'model.onnx'];

function isFile(file: string): boolean {
  try {
    return fs.statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Beside the workspaces' own data folders, so that one download serves them all. */
export function usualModelFolder(dataFolder: string): string {
  return path.join(path.dirname(dataFolder), 'models', MODEL);
}

export function downloadedModel(folder: string): ModelFiles | undefined {
  const { weights, tokenizer } = PUBLISHED;
  const files = { weights: path.join(folder, weights.path), tokenizer: path.join(folder, tokenizer.path) };
  const checksums = { weights: weights.sha256, tokenizer: tokenizer.sha256 };
  return isFile(files.weights) && isFile(files.tokenizer) ? { ...files, checksums } : undefined;
}

/** The folder is a copy of a model's repository, or holds ours under its full name. A string says why it is neither. */
export function modelIn(folder: string): ModelFiles | string {
  if (!fs.existsSync(folder)) return `The model folder ${folder} does not exist.`;
  const top = isFile(path.join(folder, MODEL, PUBLISHED.tokenizer.path)) ? path.join(folder, MODEL) : folder;
  const tokenizer = path.join(top, PUBLISHED.tokenizer.path);
  const weights = WEIGHTS.map((file) => path.join(top, file)).find(isFile);
  if (weights && isFile(tokenizer)) return { weights, tokenizer };
  const missing = [
    isFile(tokenizer) ? [] : PUBLISHED.tokenizer.path,
    weights ? [] : `${WEIGHTS[0]} (or model.onnx)`,
  ];
  return `The model folder ${folder} has no ${missing.flat().join(' and no ')}.`;
}
