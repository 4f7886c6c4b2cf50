import { expect, test } from "vitest";
import { factsOf, linesOf } from "../../../../test/support/parsing.ts";

test("what a visitor does not read is left out", async () => {
  const page = `<!doctype html><title>Trial</title><script>a("<p>99%")</script>
    <style>.was, div > .gone { text-decoration: line-through } .x { display: none } #shown.x { display: block }
      @media print { p { display: none } } p::before { display: none }</style>
    <nav><a>Top 10</a></nav><div role=navigation>Page 2</div><p hidden>98%</p><p style="visibility: hidden">97%</p>
    <p class=x>95%</p><p class=d-none>94%</p><div><b class=gone>93%</b></div><p class=x id=shown>Shown.</p>
    <h2>Results</h2><p>Accuracy <b>rose</b> by <span class=was>41</span>
    <del>42</del>4.2&nbsp;%<sup class=reference>[1]</sup> on R&amp;D rows.<!-- 96% --><ul><li>One<li>Two</ul>
    <dl><dt>Size</dt> <dd><p>12,500</dd><dt>Alone</dt></dl><pre>a  1\nb  2</pre>`;
  expect((await linesOf("page", page)).join("|")).toBe(
    "# Trial|Shown.|## Results|Accuracy rose by 4.2 % on R&D rows.|- One|- Two|Size: 12,500|Alone|```|a  1|b  2|```",
  );
});

test.each([
  ["10<sup>6</sup> rows, 5 km<sup>2</sup>, 3 s<sup>−1</sup>", "10^6 rows, 5 km^2, 3 s^−1"],
  ["$1,299<sup>95</sup>, <sup>$</sup>4<sup>50</sup> or 7<sup>25</sup> €", "$1,299.95, $4.50 or 7.25 €"],
  ['$12<span class="price-fraction">99</span>', "$12.99"],
  [
    '4.2<sup>1</sup> in 2019<sup>12</sup>, 8<a href="#fn3">3</a> of 10<sup><a href="#n">2</a></sup>',
    "4.2 in 2019, 8 of 10",
  ],
  ["the 2<sup>nd</sup> H<sub>2</sub>O", "the 2nd H2O"],
  ["2<sup>3</sup>/<sub>4</sub> in", "2 3/4 in"],
  ["<math><mn>2</mn><mfrac><mn>1</mn><mn>3</mn></mfrac></math>", "2 1/3"],
  ["<math><semantics><msup><mn>10</mn><mn>5</mn></msup><annotation>10^{5}</annotation></semantics></math>", "10^5"],
])("%s keeps its numbers apart", async (html, text) => expect(await linesOf("a.html", `<p>${html}`)).toEqual([text]));

test.each([
  [
    "headings",
    "<h1>Dose</h1><h2>Adults</h2><p>400 mg.<h2>Children</h2><p>100 mg.",
    ["Dose > Adults > 400 mg.", "Dose > Children > 100 mg."],
  ],
  [
    "bold lines",
    "<p><b>Adults</b><br>400 mg.<p><b>Children:</b><p>100 mg.",
    ["Adults > 400 mg.", "Children: > 100 mg."],
  ],
  [
    "a side box",
    "<h2>Fact</h2><aside><h2>Myth</h2>It floats.</aside>It sinks.",
    ["Myth > It floats.", "Fact > It sinks."],
  ],
  [
    "a list's lead-in and parents",
    "<p>Not covered:<ul><li>Pumps<ul><li>Seals</ul></ul><p>Call us.",
    ["Not covered:", "Not covered: > Pumps", "Not covered: > Pumps > Seals", "Call us."],
  ],
  ["boxes", "<p><input type=checkbox checked> Tea<p><input type=checkbox> Milk", ["☑ Tea", "☐ Milk"]],
  ["tabs", "<button role=tab aria-controls=b>Pro</button><div id=b hidden>9 seats.</div>", ["Pro", "Pro > 9 seats."]],
  ["an accordion", "<details><summary>Returns</summary>30 days.</details>Free.", ["Returns > 30 days.", "Free."]],
  [
    "a panel that a class opens",
    "<style>.p{display:none}.p.open{display:block}</style><div class=p>2 kg.</div>",
    ["2 kg."],
  ],
  [
    "a frame that may be the content",
    "<p>See below.<iframe title=Prices></iframe>",
    ["See below.", "Not read: an embedded <iframe> (Prices)"],
  ],
])("a page with %s", async (_name, html, facts) => expect(await factsOf("a.html", html)).toEqual(facts));

test.each([
  [
    "headers",
    "<caption>Scores</caption><tr><th>Model<th>F1<th>Size<tr><td>A<td>4.2<td><tr><td>B<td><td>7",
    ["Scores > Model: A; F1: 4.2", "Scores > Model: B; Size: 7"],
  ],
  [
    "spans",
    "<tr><th rowspan=2>Team<th colspan=2>2024<tr><th>Q1<th>Q2<tr><td rowspan=2>A<td>1<td>2<tr><td>3<td>4",
    ["Team: A; 2024/Q1: 1; 2024/Q2: 2", "Team: A; 2024/Q1: 3; 2024/Q2: 4"],
  ],
  [
    "groups and a total",
    "<tr><td><th>2023<th>2024<tr><th colspan=3>Europe<tr><th>Sales<td>5<td>6<tr><th colspan=3>Asia<tr><th>Sales<td>2<td>2<tr><th>Total<th>7<th>8",
    ["Europe > Sales; 2023: 5; 2024: 6", "Asia > Sales; 2023: 2; 2024: 2", "Total; 2023: 7; 2024: 8"],
  ],
  ["a head of plain cells", "<thead><tr><td>Name<td>Role<tbody><tr><td>Ada<td>Lead", ["Name: Ada; Role: Lead"]],
  [
    "a second header",
    "<tr><th>Item<th>2023<tr><td>Tea<td>1<tr><th>Item<th>2024<tr><td>Tea<td>2",
    ["Item: Tea; 2023: 1", "Item: Tea; 2024: 2"],
  ],
  ["names beside values", "<tr><th>Born<td>1815<tr><th>Died<td>1852", ["Born; 1815", "Died; 1852"]],
  ["unmarked headers", "<tr><td>Model<td>F1<tr><td>A<td>1<tr><td>B<td>2", ["Model: A; F1: 1", "Model: B; F1: 2"]],
  [
    "no headers",
    "<tr><td>Name<td>Ada<tr><td>Born<td>1815<tr><td>Field<td>Logic",
    ["Name; Ada", "Born; 1815", "Field; Logic"],
  ],
  [
    "stacked lines",
    "<tr><th>Floor<th>Room<th>Seats<tr><td>Top<td>Ash<br>Yew<td>8<br>12",
    ["Floor: Top; Room: Ash; Seats: 8", "Floor: Top; Room: Yew; Seats: 12"],
  ],
  [
    "ticks drawn as pictures",
    '<tr><th>Plan<th>Phone<tr><td>Solo<td><img alt=No><tr><td>Firm<td><i class="fa fa-check"></i>',
    ["Plan: Solo; Phone: No", "Plan: Firm; Phone: ✓"],
  ],
  [
    "signs in cells of their own",
    "<tr><td><td colspan=3>2024<td><td colspan=3>2023<tr><td>Sales<td>$<td>1,200<td><td><td>$<td>90<td><tr><td>Loss<td colspan=2>(7<td>)<td><td colspan=2>3<td>",
    ["Sales; 2024: 1200; 2023: 90", "Loss; 2024: -7; 2023: 3"],
  ],
  [
    "a page laid out in it",
    "<tr><td><p>One<p>Two<td><table><tr><th>A<th>B<tr><td>1<td>2</table>",
    ["One", "Two", "A: 1; B: 2"],
  ],
])("a table with %s", async (_name, rows, facts) =>
  expect(await factsOf("a.html", `<table>${rows}</table>`)).toEqual(facts),
);

test("a page's language settles its numbers", async () => {
  const table = "<table><tr><th>Ort<th>Zahl<tr><td>Ulm<td>1.250</table>";
  expect(await factsOf("a.html", `<html lang=de>${table}`)).toEqual(["Ort: Ulm; Zahl: 1250"]);
  expect(await factsOf("a.html", table)).toEqual(["Ort: Ulm; Zahl: 1.250?"]);
});

test("text of size 0 is hidden, but not what sets its own size inside it", async () => {
  const page = `<p>Open.<span style="font-size:0px"> Shut.</span></p><div style="font-size:0"><p class=big>Late.</p></div>`;
  expect(await linesOf("a.html", page)).toEqual(["Open.", "Late."]);
});
