/** Sends a run's spans to an OpenTelemetry collector, by OTLP over HTTP. */
import { ROOT_CONTEXT, type Span, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { resourceFromAttributes } from '@opentelemetry/resources';
import {
  AlwaysOnSampler,
  InMemorySpanExporter,
  SimpleSpanProcessor,
  TracerProvider,
} from '@opentelemetry/sdk-trace';
import { serveJob } from '../serve';
import type { ExportReply, ExportRequest } from './request';

const TIMEOUT_MS = 3000;

serveJob(async ({ url, spans }: ExportRequest): Promise<ExportReply> => {
  // Gathered first, since a processor does not tell whether its export failed.
  const gathered = new InMemorySpanExporter();
  const provider = new TracerProvider({
    resource: resourceFromAttributes({ 'service.name': 'callscope' }),
    sampler: new AlwaysOnSampler(),
    spanProcessors: [new SimpleSpanProcessor({ exporter: gathered })],
  });
  const tracer = provider.getTracer('callscope');
  const made: Span[] = [];
  for (const { name, parent, start, end, attributes, failure } of spans) {
    const around = parent === undefined ? undefined : made[parent];
    const context = around ? trace.setSpan(ROOT_CONTEXT, around) : ROOT_CONTEXT;
    const span = tracer.startSpan(name, { startTime: new Date(start), attributes }, context);
    if (failure !== undefined) span.setStatus({ code: SpanStatusCode.ERROR, message: failure });
    span.end(new Date(end));
    made.push(span);
  }
  await provider.forceFlush();
  return new Promise((resolve) => {
    new OTLPTraceExporter({ url, timeoutMillis: TIMEOUT_MS }).export(
      gathered.getFinishedSpans(),
      ({ error }) => resolve(error ? { failure: error.message || error.name } : {}),
    );
  });
});
