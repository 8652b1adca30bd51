import { handle } from 'hono/aws-lambda';
import { createApp } from './app.js';
import type { HttpPorts } from './exchange.js';

/** The application behind API Gateway. Every body goes as base64, whose size is known; as JSON text it could double. */
export function lambdaHandler(ports: HttpPorts) {
  return handle(createApp(ports), { isContentTypeBinary: () => true });
}
