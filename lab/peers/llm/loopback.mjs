// Portkey's gateway listens on every interface and has no option against it.
import { Server } from "node:net";

const { listen } = Server.prototype;

Server.prototype.listen = function (port) {
  return listen.call(this, port, "127.0.0.1");
};
