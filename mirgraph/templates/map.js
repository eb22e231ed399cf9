const { diseases, links, nearest } = atlas;
const MOST_LISTED = 50;
const MOST_EDGES_DRAWN = 12000;
const GREY = "#cfd5dc";
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7b4fa3", "#8c564b", "#b5b52a", "#222",
  "#e0314b", "#17becf", "#1b5e20", "#f7a6a0", "#283593", "#8bd36b", "#c2a878", "#8e1650", "#b39ddb", "#607d8b"];
const search = document.getElementById("search");
const colouring = document.getElementById("colouring");

const neighbours = diseases.map(() => []);
for (const [a, b, weight] of links.sort((x, y) => y[2] - x[2])) {
  neighbours[a].push([b, weight]);
  neighbours[b].push([a, weight]);
}
// Each disease's heaviest edges only: more would hide the map and slow it.
const drawnEach = Math.min(3, Math.floor(MOST_EDGES_DRAWN / diseases.length));
const edge = (a, b) => ({ data: { source: `d${a}`, target: `d${b}` } });
const side = 22 * Math.sqrt(diseases.length);
const mostEdges = diseases.reduce((most, { degree }) => Math.max(most, degree), 1);

const cy = cytoscape({
  container: document.getElementById("map"),
  autoungrabify: true,
  autounselectify: true,
  boxSelectionEnabled: false,
  textureOnViewport: diseases.length > 2000,
  maxZoom: 3,
  layout: { name: "preset", padding: 20 },
  elements: [
    ...diseases.map(({ x, y, degree }, place) => ({
      data: { id: `d${place}`, place, size: 10 + 16 * Math.sqrt(degree / mostEdges), colour: GREY },
      position: { x: x * side, y: y * side },
    })),
    ...neighbours.flatMap((others, place) => others.slice(0, drawnEach).map(([other]) => edge(place, other))),
  ],
  style: [
    { selector: "node", style: { width: "data(size)", height: "data(size)", "background-color": "data(colour)" } },
    { selector: "edge", style: { width: 1, "line-color": "#e3e7ec", "curve-style": "haystack", events: "no" } },
    { selector: "node.faded", style: { "background-color": "#eceff3" } },
    { selector: "node.lit", style: { "z-index": 2, "z-index-compare": "manual", "border-width": 1.5, "border-color": "#1c2530" } },
    { selector: "edge.lit", style: { "z-index": 1, "z-index-compare": "manual", "line-color": "#5b6673" } },
    { selector: ".named", style: { label: (node) => diseases[node.data("place")].name, "z-index": 3, "font-family": "system-ui, sans-serif",
      "text-background-color": "#fff", "text-background-opacity": 0.85, "text-margin-y": -3 } },
  ],
});
const nodes = cy.nodes();
const everyPlace = diseases.map((_, place) => place);
const placesWhere = (test) => everyPlace.filter((place) => test(diseases[place]));
const button = (text, onclick) => element("button", { onclick }, text);
const diseaseItem = (place, ...more) => element("li", {}, button(diseases[place].name, () => showDisease(place)), ...more);

function highlight(places) {
  const chosen = cy.collection(places.map((place) => nodes[place]));
  cy.batch(() => {
    cy.remove("edge.lit");
    nodes.classes(places.length ? "faded" : "");
    chosen.classes("lit");
  });
  return chosen;
}

function showGroup(heading, places) {
  highlight(places);
  cy.fit(undefined, 20);
  const rest = places.length > MOST_LISTED ? `; the first ${MOST_LISTED} are listed` : "";
  showDetails(
    element("h3", {}, heading),
    element("p", { className: "quiet" }, counted(places.length, "disease") + rest),
    element("ul", {}, ...places.slice(0, MOST_LISTED).map((place) => diseaseItem(place))),
  );
}

const byGenes = (places) => places.sort((a, b) => diseases[b].genes - diseases[a].genes);
const showCommunity = (number) => showGroup(`Community ${number}`, byGenes(placesWhere(({ community }) => community === number)));

function showDisease(place) {
  const { name, id, genes, community, icd9_class, icd9_basis } = diseases[place];
  const near = neighbours[place].slice(0, nearest);
  cy.fit(highlight([place, ...near.map(([other]) => other)]), 140);
  cy.add(near.map(([other]) => ({ ...edge(place, other), classes: "lit" })));
  nodes[place].addClass("named").style("font-size", 14 / cy.zoom());
  showDetails(
    element("h3", {}, name),
    element("p", { className: "quiet" }, [id, counted(genes, "gene"), icd9_class ? `${icd9_class} (${icd9_basis})` : "no ICD-9 class"].join(" · ")),
    button(`Community ${community}`, () => showCommunity(community)),
    element("h3", {}, "Nearest, with the edge's weight"),
    element("ul", {}, ...near.map(([other, weight]) => diseaseItem(other, ` ${weight}`))),
  );
}

function showAll() {
  const key = colouring.value;
  const groups = Map.groupBy(everyPlace, (place) => diseases[place][key]);
  const largest = [...groups].filter(([value]) => value !== null).sort((a, b) => b[1].length - a[1].length).slice(0, COLOURS.length);
  const colours = new Map(largest.map(([value], place) => [value, COLOURS[place]]));
  cy.batch(() => nodes.forEach((node, place) => node.data("colour", colours.get(diseases[place][key]) ?? GREY)));
  highlight([]);
  cy.fit(undefined, 20);
  search.value = "";
  const item = (colour, label, places) =>
    element("li", {}, element("i", { className: "swatch", style: `background: ${colour}` }), button(label, () => showGroup(label, byGenes(places))));
  const items = largest.map(([value, places]) => item(colours.get(value), key === "community" ? `Community ${value}` : value, places));
  const rest = placesWhere((disease) => !colours.has(disease[key]));
  showDetails(element("ul", { className: "legend" }, ...items, ...(rest.length ? [item(GREY, "None of these", rest)] : [])));
}

function showMatches() {
  const wanted = search.value.trim().toLowerCase();
  if (!wanted) return showAll();
  const words = wanted.split(/\s+/);
  const found = byGenes(placesWhere(({ name, id }) => words.every((word) => `${name} ${id}`.toLowerCase().includes(word))));
  const exact = (place) => diseases[place].name.toLowerCase() === wanted;
  showGroup("Matches", found.sort((a, b) => exact(b) - exact(a)));
}

let typing;
search.oninput = () => {
  clearTimeout(typing);
  typing = setTimeout(showMatches, 200);
};
colouring.onchange = document.getElementById("reset").onclick = showAll;
cy.on("tap", "node", ({ target }) => showDisease(target.data("place")));
cy.on("mouseover mouseout", "node", ({ target, type }) => {
  cy.container().title = type === "mouseover" ? diseases[target.data("place")].name : "";
});
for (const each of document.querySelectorAll("[data-community]")) {
  each.onclick = () => {
    showCommunity(Number(each.dataset.community));
    cy.container().scrollIntoView({ behavior: "smooth" });
  };
}
showAll();
