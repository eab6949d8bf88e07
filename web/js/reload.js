// Under `./dev run`, reloads the page once Trunk has rebuilt it. Trunk's own script is inline, which the policy refuses.

const socket = new WebSocket(new URL(".well-known/trunk/ws", document.baseURI.replace(/^http/, "ws")));
socket.onmessage = ({ data }) => JSON.parse(data).type === "reload" && location.reload();
