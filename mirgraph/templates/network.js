// miRNAs stand in the middle by rank, and genes on both sides, each near the miRNAs that target it.
const container = document.getElementById("network");
const [width, height] = [Math.max(container.clientWidth, 700) - 130, 430];
const spread = (place, total) => (height * (place + 0.5)) / total;
const places = new Map(network.mirnas.map((mirna, place) => [mirna.position, place]));

function meanPlace({ gene }) {
  const edges = network.edges.filter((edge) => edge.gene === gene);
  const weight = (edge) => (edge.strong ? 4 : 1);
  const sum = (value) => edges.reduce((total, edge) => total + weight(edge) * value(edge), 0);
  return sum((edge) => places.get(edge.mirna)) / sum(() => 1);
}

const genes = [...network.genes].sort((a, b) => meanPlace(a) - meanPlace(b));
const cy = cytoscape({
  container,
  userZoomingEnabled: false,
  boxSelectionEnabled: false,
  autounselectify: true,
  maxZoom: 1.1,
  layout: { name: "preset", padding: 16 },
  elements: [
    ...network.mirnas.map(({ position, mirna, rank, known }, place) => ({
      data: { id: `m${position}`, name: mirna, label: `${rank}. ${mirna}` },
      classes: ["mirna", known === "no" ? "new" : "published"],
      position: { x: width / 2, y: spread(place, network.mirnas.length) },
    })),
    ...genes.map(({ gene, name }, place) => ({
      data: { id: `g${gene}`, name, label: name },
      classes: "gene",
      position: { x: (place % 2) * width, y: spread(place >> 1, Math.ceil(genes.length / 2)) },
    })),
    ...network.edges.map(({ mirna, gene, strong, pmids }) => {
      const toTheRight = genes.findIndex((each) => each.gene === gene) % 2;
      const [from, to] = toTheRight ? ["50% 0%", "-50% 0%"] : ["-50% 0%", "50% 0%"];
      return { data: { source: `m${mirna}`, target: `g${gene}`, pmids, from, to }, classes: strong ? "strong" : "" };
    }),
  ],
  style: [
    { selector: "node", style: { label: "data(label)", shape: "round-rectangle", "text-valign": "center", "font-family": "system-ui, sans-serif", "text-wrap": "ellipsis" } },
    { selector: ".mirna", style: { width: 170, height: 26, "text-max-width": 164, "font-size": 13, color: "#fff", "background-color": "#0072b2" } },
    { selector: ".new", style: { "background-color": "#c85200" } },
    { selector: ".gene", style: { width: 84, height: 19, "text-max-width": 80, "font-size": 12, color: "#1c2530", "background-color": "#d5f0e8", "border-width": 1, "border-color": "#00805d" } },
    { selector: "edge", style: { width: 0.7, "line-color": "#b9c2cc", opacity: 0.7, "curve-style": "straight", "source-endpoint": "data(from)", "target-endpoint": "data(to)" } },
    { selector: ".strong", style: { width: 1.4, "line-color": "#00805d", "z-index": 1 } },
    { selector: ".faded", style: { opacity: 0.12 } },
  ],
});

function evidenceOf(edge, node) {
  const pmids = edge.data("pmids");
  const href = `https://pubmed.ncbi.nlm.nih.gov/?term=${pmids.slice(0, 200).join(",")}`;
  const papers = pmids.length ? element("a", { href, target: "_blank" }, counted(pmids.length, "paper")) : "no paper";
  const name = edge.connectedNodes().not(node).data("name");
  return element("li", {}, element(edge.hasClass("strong") ? "b" : "span", {}, name), ": ", papers);
}

const hint = [...document.getElementById("details").children];
cy.on("tap", ({ target }) => {
  cy.elements().removeClass("faded");
  if (target === cy || !target.isNode()) return showDetails(...hint);
  cy.elements().not(target.closedNeighborhood()).addClass("faded");
  const heading = `${target.data("name")} ${target.hasClass("gene") ? "is a target of" : "targets, among these genes"}`;
  const items = target.connectedEdges().map((edge) => evidenceOf(edge, target));
  showDetails(element("h3", {}, heading), element("ul", {}, ...items));
});
