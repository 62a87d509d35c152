import type { ChatRequest } from '../../model/assist';

export interface EndpointRequest {
  url: string;
  model: string;
  key: string | undefined;
  chat: ChatRequest;
}
