const { diseases, links, nearest } = atlas;
const MOST_LISTED = 50;
const MOST_EDGES_DRAWN = 6000;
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
// Each disease's heaviest edges only, and none on a large map, which they would hide and slow.
const drawnEach = Math.min(3, Math.floor(MOST_EDGES_DRAWN / diseases.length));
const side = 17 * Math.sqrt(diseases.length);
const mostEdges = diseases.reduce((most, { degree }) => Math.max(most, degree), 1);

const everyPlace = diseases.map((_, place) => place);

// The largest groups have a colour each.
function palette(key) {
  const groups = [...Map.groupBy(everyPlace, (place) => diseases[place][key])].filter(([value]) => value !== null);
  const largest = groups.sort((a, b) => b[1].length - a[1].length).slice(0, COLOURS.length);
  const colours = new Map(largest.map(([value], place) => [value, COLOURS[place]]));
  return { largest, colourOf: (place) => colours.get(diseases[place][key]) ?? GREY };
}

// With few codes, their colours would leave the map grey.
if (diseases.filter(({ icd9_class }) => icd9_class).length < diseases.length / 10) colouring.value = "community";
let colouredBy = colouring.value;
const firstColourOf = palette(colouredBy).colourOf;
const cy = cytoscape({
  container: document.getElementById("map"),
  autoungrabify: true,
  autounselectify: true,
  boxSelectionEnabled: false,
  maxZoom: 4,
  layout: { name: "preset", fit: false },
  elements: [
    ...diseases.map(({ x, y, degree }, place) => ({
      data: { id: `d${place}`, place, size: 10 + 16 * Math.sqrt(degree / mostEdges), colour: firstColourOf(place) },
      position: { x: x * side, y: y * side },
    })),
    ...neighbours.flatMap((others, place) => others.slice(0, drawnEach).map(([other]) => ({ data: { source: `d${place}`, target: `d${other}` } }))),
  ],
  style: [
    { selector: "node, edge", style: { "z-index-compare": "manual", "z-index": 0 } },
    { selector: "node", style: { "z-index": 1, width: "data(size)", height: "data(size)", "background-color": "data(colour)" } },
    { selector: "edge", style: { width: 1, "line-color": "#e3e7ec", "curve-style": "haystack", events: "no" } },
    { selector: "#veil", style: { "z-index": 2, shape: "rectangle", "background-opacity": 0.8, events: "no" } },
    { selector: "edge.overlay", style: { "z-index": 3, "line-color": "#5b6673", width: "data(size)" } },
    { selector: "node.lit", style: { "z-index": 4, "border-width": (node) => node.data("size") / 10, "border-color": "#1c2530" } },
    { selector: "node[label]", style: { "z-index": 5, label: "data(label)", "font-size": "data(size)", "font-family": "system-ui, sans-serif",
      "text-background-color": "#fff", "text-background-opacity": 0.85 } },
  ],
});
const nodes = cy.nodes();
const placesWhere = (test) => everyPlace.filter((place) => test(diseases[place]));
const button = (text, onclick) => element("button", { onclick }, text);
const diseaseItem = (place, ...more) => element("li", {}, button(diseases[place].name, () => showDisease(place)), ...more);

const nodesAt = (places) => cy.collection(places.map((place) => nodes[place]));
const pixels = (count) => count / cy.zoom();

function showWhole() {
  cy.remove(".overlay");
  cy.fit(nodes, 20);
}

// Copies over a veil: restyling ten thousand nodes would take seconds.
function highlight(places, smallest) {
  const copies = places.map((place) => ({
    data: { ...nodes[place].data(), id: `lit${place}`, size: Math.max(nodes[place].data("size"), pixels(smallest)) },
    position: { ...nodes[place].position() },
    classes: "overlay lit",
  }));
  cy.add([{ data: { id: "veil", size: 2 * side + 100, colour: "#fff" }, position: { x: 0, y: 0 }, classes: "overlay" }, ...copies]);
}

function showGroup(heading, places) {
  showWhole();
  highlight(places, places.length > MOST_LISTED ? 5 : 10);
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
  const places = [place, ...near.map(([other]) => other)];
  showWhole();
  const closest = 4 * cy.zoom();
  cy.fit(nodesAt(places), 120);
  if (cy.zoom() > closest) cy.zoom(closest).center(nodesAt(places));
  highlight(places, 12);
  cy.add(near.map(([other]) => ({ data: { source: `lit${place}`, target: `lit${other}`, size: pixels(1) }, classes: "overlay" })));
  cy.$id(`lit${place}`).data({ label: name, size: pixels(16) });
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
  const { largest, colourOf } = palette(key);
  if (key !== colouredBy) cy.batch(() => nodes.forEach((node, place) => node.data("colour", colourOf(place))));
  colouredBy = key;
  showWhole();
  search.value = "";
  const item = (colour, label, places) =>
    element("li", {}, element("i", { className: "swatch", style: `background: ${colour}` }), button(label, () => showGroup(label, byGenes(places))));
  const items = largest.map(([value, places]) => item(colourOf(places[0]), key === "community" ? `Community ${value}` : value, places));
  const rest = everyPlace.filter((place) => colourOf(place) === GREY);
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
