// Takes the password from the private page that opened this one, and stores it as Browser's own log-in does.
addEventListener("message", async ({ source, data }) => {
  if (source !== opener || typeof data?.password !== "string") return;
  // The address comes from the server, so that no page can point Browser elsewhere.
  const server = await (await fetch("/", { headers: { Accept: "application/json" } })).json();
  const id = "$$discovery";
  const connection = {
    id, name: id, type: "bolt", host: server.bolt_direct, authEnabled: true, authenticationMethod: "NATIVE",
    username: "neo4j", password: data.password,
  };
  localStorage["neo4j.connections"] = JSON.stringify({
    allConnectionIds: [id], connectionsById: { [id]: connection }, activeConnection: id,
  });
  const settings = JSON.parse(localStorage["neo4j.settings"] ?? "{}");
  localStorage["neo4j.settings"] = JSON.stringify({ ...settings, initCmd: "" });
  opener.postMessage("done", "*");
  location.replace("../");
});
opener?.postMessage("ready", "*");
