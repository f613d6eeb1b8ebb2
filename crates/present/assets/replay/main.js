/* global describeThinning, element, hasShields, makeMap, pacingCharts, part, seconds, threatCharts */

const view = { replay: null, tick: 0, panels: [], buttons: new Map(), playing: null, seek, pick };

function seek(tick) {
  view.tick = Math.min(Math.max(tick, 0), view.replay.end);
  const whole = Math.floor(view.tick);
  part('.scrub').value = whole;
  part('.scrub').setAttribute('aria-valuetext', seconds(view.replay, whole));
  part('.clock').textContent = seconds(view.replay, whole);
  for (const panel of view.panels) panel.show(view.tick);
}

// A row that is too long wraps within its last column, and a path at its slashes, so that the columns stay apart.
function explain(text) {
  part('.explanation').replaceChildren();
  for (const line of text.split('\n').map((padded) => padded.trimEnd())) {
    const [lead] = line.match(/^.* {3}|^ */);
    const row = element(part('.explanation'), 'div', '', lead);
    row.style.setProperty('--lead', `${[...lead].length}ch`);
    for (const piece of line.slice(lead.length).split(/(?<=[/\\])/)) row.append(piece, document.createElement('wbr'));
  }
}

function pick(moment) {
  pause();
  for (const [other, button] of view.buttons) button.setAttribute('aria-pressed', other === moment);
  const [list, button] = [part('.moments'), view.buttons.get(moment)];
  const below = button.offsetTop - list.scrollTop;
  if (below < 0 || below + button.offsetHeight > list.clientHeight) list.scrollTop = button.offsetTop;
  explain(moment.explanation || moment.label);
  seek(moment.tick);
}

function pause() {
  cancelAnimationFrame(view.playing);
  view.playing = null;
  part('.play').textContent = 'Play';
}

function play() {
  if (view.tick >= view.replay.end) seek(0);
  part('.play').textContent = 'Pause';
  let before;
  view.playing = requestAnimationFrame(function advance(now) {
    seek(view.tick + ((now - (before ?? now)) / 1000) * view.replay.rate * part('.speed').value);
    before = now;
    if (view.tick >= view.replay.end) pause();
    else view.playing = requestAnimationFrame(advance);
  });
}

const chosenCreature = () => view.replay.threat.creatures[part('.creature').selectedIndex];

function drawPanels() {
  for (const panel of view.panels) panel.destroy();
  part('.threat').replaceChildren();
  part('.pacing').replaceChildren();
  view.panels = [
    ...threatCharts(part('.threat'), view, chosenCreature()),
    ...view.replay.directors.flatMap((director) => pacingCharts(part('.pacing'), view, director)),
    makeMap(part('.map'), view.replay, chosenCreature()),
  ];
  if (view.panels.length === 1) element(part('.threat'), 'p', 'note', 'No creature took a target, and there is no director.');
  seek(view.tick);
}

function showCreature() {
  const { replay } = view;
  const moments = [chosenCreature(), ...replay.directors].flatMap((owner) => owner?.moments.kept ?? []);
  part('.moments').replaceChildren();
  view.buttons.clear();
  for (const moment of moments.sort((a, b) => a.tick - b.tick)) {
    const button = element(part('.moments'), 'button', 'moment', `${seconds(replay, moment.tick)} ${moment.label}`);
    button.addEventListener('click', () => pick(moment));
    view.buttons.set(moment, button);
  }
  part('.explanation').textContent = moments.length ? 'Choose a turning point, here or at a ▼ on a chart, to see why.' : 'None.';
  part('.thinned').textContent = describeThinning(replay, chosenCreature());
  drawPanels();
}

function showVariant() {
  pause();
  const replay = JSON.parse(document.querySelectorAll('#replay script.data')[part('.variant').selectedIndex].textContent);
  view.replay = replay;
  const { creatures } = replay.threat;
  // At first, the creature with the most to tell.
  const [liveliest] = creatures.toSorted((a, b) => b.moments.kept.length - a.moments.kept.length);
  const { name: wanted } = creatures.find(({ name }) => name === part('.creature').value) ?? liveliest ?? {};
  part('.creature').replaceChildren(...creatures.map(({ name }) => new Option(name, name, false, name === wanted)));
  part('.creatures').hidden = creatures.length < 2;
  part('.scrub').max = replay.end;
  const ground = replay.stage.map ? ' Grey: wall. Blue: pit. Green: ledge.' : '';
  const areas = replay.areas.circles.length ? ' Fading disc: splash. Filling ring: marked ground.' : '';
  const shields = hasShields(replay) ? ' Ring round an actor, and +%: shield.' : '';
  part('.key').textContent =
    `● party  ▶ creature (hollow: idle or evading)  □ spawner. Line: target. Wedge: front arc. Dashed circle: leash.${areas}${shields}${ground}`;
  showCreature();
}

part('.variant').addEventListener('change', showVariant);
part('.creature').addEventListener('change', showCreature);
part('.play').addEventListener('click', () => (view.playing === null ? play() : pause()));
part('.scrub').addEventListener('input', (event) => seek(Number(event.target.value)));
matchMedia('(prefers-color-scheme: dark)').addEventListener('change', drawPanels);
addEventListener('resize', drawPanels);
showVariant();

// The page opens on the first change of target, as the start of a fight shows little.
const opening = chosenCreature()?.moments.kept.slice(0, 2).at(-1);
if (opening) pick(opening);
