// All that the SDK uses of `ws` is what a browser has too.
declare module "ws" {
  export const WebSocket: typeof globalThis.WebSocket;
}
