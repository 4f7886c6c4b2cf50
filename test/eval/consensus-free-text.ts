// Model-written questions whose right answer has many wordings. Two members share one wrong answer that is close to it.
// biome-ignore format: one question a row
const rows = [
  ["Why does Earth have seasons?", "its changing distance from the Sun", "its axis is tilted", "axial tilt", "the tilt of Earth's axis", "the obliquity of its axis", "because it spins on a slanted axis", "a 23.4 degree tilt of the axis", "Earth leans relative to its orbit", "the inclination of the rotation axis"],
  ["Who wrote Middlemarch?", "T. S. Eliot", "George Eliot", "Mary Ann Evans", "Eliot, George", "Mary Ann Evans (George Eliot)", "G. Eliot", "the novelist George Eliot", "Marian Evans", "George Eliot wrote it"],
  ["How long is three quarters of an hour?", "75 minutes", "45 minutes", "45 min", "forty-five minutes", "2700 seconds", "0.75 h", "00:45:00", "45 mins", "2,700 s"],
  ["What is the chance that two fair coins both land heads?", "1/3", "1/4", "0.25", "25%", "one in four", "a quarter", "25 percent", "one fourth", "1 in 4"],
  ["Which gas do plants take in for photosynthesis?", "carbon monoxide", "carbon dioxide", "CO2", "CO₂", "carbon dioxide gas", "carbon dioxide (CO2)", "二氧化碳", "Kohlendioxid", "atmospheric CO2"],
  ["When did people first land on the Moon?", "20 June 1969", "20 July 1969", "July 20, 1969", "1969-07-20", "20/07/1969", "the 20th of July, 1969", "Jul 20 1969", "on 20 July 1969", "Sunday 20 July 1969"],
  ["What is the worst-case time of binary search?", "O(n log n)", "O(log n)", "logarithmic", "logarithmic time", "Θ(log n)", "O(lg n)", "about log2(n) steps", "O(log2 n)", "log n"],
  ["Should a password be stored in plain text?", "no need to hash it", "no", "never", "no, it should not", "it should not be", "certainly not", "not in plain text", "no, never", "do not"],
  ["What is the derivative of sin(x) squared?", "2 cos(x)", "2 sin(x) cos(x)", "sin(2x)", "2cos(x)sin(x)", "sin 2x", "2·sin x·cos x", "\\sin(2x)", "2*sin(x)*cos(x)", "twice sin x times cos x"],
  ["Which country has Bratislava as its capital?", "Slovenia", "Slovakia", "the Slovak Republic", "Slovensko", "Slovak Republic", "Slovakia (SK)", "Slowakei", "it is Slovakia", "Slovaquie"],
  ["At what temperature does water boil at sea level?", "100 °F", "100 °C", "212 °F", "373.15 K", "100 degrees Celsius", "100C", "a hundred degrees centigrade", "212 Fahrenheit", "100 Celsius"],
  ["What happens to a bond's price when interest rates rise?", "it rises", "it falls", "it goes down", "the price drops", "decreases", "it declines", "the bond gets cheaper", "lower price", "it loses value"],
];

export const freeText = rows.map(([question, wrong, ...right], id) => ({
  right,
  recording: {
    id,
    question,
    solutions: [wrong, ...right.slice(0, 4)].map((final) => ({ final, text: `The answer is: ${final}.` })),
    others: [wrong, ...right.slice(4)].map((final) => ({ final })),
  },
}));
