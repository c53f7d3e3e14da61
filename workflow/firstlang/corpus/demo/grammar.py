"""The words and sentence frames from which the demo's essays are put together. None depends on the writer's L1."""


def _options(**slots: str) -> dict[str, list[str]]:
    return {slot: " ".join(options.split()).split(", ") for slot, options in slots.items()}


FRAMES = [
    "I {think} that {people} should {act} {when}",
    "{people} often {act} {where} because {reason}",
    "many {people} {think} that a {quality} {thing} is {worth}",
    "my {relative} {likes} the {thing} {where} because {reason}",
    "a {quality} {thing} {helps} {people} {when}",
    "{people} cannot {act} {when} but they {can} {act}",
    "the {thing} {depends} on the {other} and on a lot of {things}",
    "I {talked} about the {thing} with my {relative} {when}",
    "there are a lot of {quality} {things} {where} but {reason}",
    "some {people} {worry} about {things} because {reason}",
    "it is {hard} to {act} {where}",
    "we {think} that {abstract} {depends} on a {quality} {other}",
    "my {relative} {says} that {people} {can} {act} {where}",
    "{abstract} is {worth} for {people} who {act} {when}",
    "I cannot {imagine} {abstract} without a {quality} {thing}",
    "they {spend} a lot of {resource} on {things} but {reason}",
    "a {person} {where} {needs} {abstract} and {quality} {things}",
    "I {think} that the {other} {where} {needs} more {things}",
]
SLOTS = _options(
    think="think, believe, feel, know, hope, understand",
    people="people, students, parents, workers, teachers, neighbours, beginners, families",
    person="student, teacher, child, worker, visitor, manager, friend, doctor",
    relative="brother, sister, father, mother, uncle, cousin, friend, neighbour, teacher",
    when="""on Mondays, on Sundays, on the weekend, in the morning, in the evening, in the summer, in the winter,
        on holidays, after work, at night, on the first day, during the week""",
    where="""in the city, in the village, in a big town, at home, at school, on the coast, in my street, on the campus,
        in the office, near the station, on the island, in the suburbs""",
    quality="good, new, simple, small, cheap, modern, useful, different, careful, popular, local, serious, better",
    worth="important, necessary, helpful, valuable, expensive, rare, useful, attractive",
    hard="hard, easy, difficult, possible, pleasant, wise, normal, risky",
    likes="likes, prefers, enjoys, remembers, knows, recommends, avoids",
    helps="helps, attracts, surprises, encourages, protects, changes",
    depends="depends, relies, rests",
    needs="needs, wants, deserves, expects, gets",
    says="says, thinks, believes, knows, writes, explains",
    can="can, may, must, could, will, might",
    talked="talked, argued, spoke, joked, chatted",
    worry="worry, talk, complain, read, write, dream",
    imagine="imagine, expect, find, enjoy, describe",
    spend="spend, waste",
    resource="money, time, energy, effort",
    abstract="life, success, progress, happiness, freedom, education, health, experience",
    other="weather, price, family, government, community, company, plan, budget, schedule, team",
    reason="""it saves {resource}, it takes a lot of {resource}, the {other} is {worth}, {abstract} is {worth},
        they have a {quality} {other}, the {thing} looks {worth}, nobody {likes} the {other},
        I {worry} about {abstract}, every {person} {needs} {resource}""",
    things="{thing}s",
)
TOPICS = {
    "P1": _options(
        thing="book, novel, poem, magazine, bookshop, chapter",
        act="read a novel, borrow books, visit the bookshop, write short stories, discuss a poem, read aloud",
    ),
    "P2": _options(
        thing="garden, park, tree, flower, field, playground",
        act="plant a tree, grow vegetables, water the flowers, walk in the park, cut the grass, sit outside",
    ),
    "P3": _options(
        thing="train, bicycle, road, ticket, tram, bridge",
        act="take the train, ride a bicycle, buy tickets, share a car, wait for the tram, travel alone",
    ),
    "P4": _options(
        thing="meal, recipe, restaurant, kitchen, market, dessert",
        act="cook a meal, try new recipes, eat together, bake bread, go to the market, wash the dishes",
    ),
    "P5": _options(
        thing="computer, phone, program, screen, website, robot",
        act="use a computer, answer messages, turn off the phone, write programs, work online, repair a screen",
    ),
    "P6": _options(
        thing="game, sport, club, stadium, race, trainer",
        act="play a game, join the club, run long distances, watch races, train hard, follow the rules",
    ),
    "P7": _options(
        thing="song, concert, piano, band, festival, dance",
        act="sing a song, go to concerts, play the piano, start a band, listen quietly, learn new dances",
    ),
    "P8": _options(
        thing="job, career, project, contract, meeting, skill",
        act="find a job, change careers, lead the project, sign a contract, learn new skills, retire early",
    ),
}
# Every writer opens some sentences with these, so none belongs to one L1 alone.
OPENERS = [
    "However",
    "Also",
    "For example",
    "Of course",
    "Finally",
    "Indeed",
    "In fact",
    "Hence",
    "Besides",
    "Moreover",
]
