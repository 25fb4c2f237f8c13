"""The sprites that are drawn letter by letter. `paint` has the colour of each letter."""

from paint import Picture, enlarged, lettered, mirrored, outlined, padded

SKELETON = """
    ..........wwwww ........wwwwwww .......wwwwwwww .......wwwwwwww ......vwwwwwwww
    ......vww###www ......vw#####ww ......vw##r##ww ......vw#####ww ......Vvw###ww#
    .......Vvwwwww# ........VVwwwww .........vw#ww# .........V##### .........vw#ww#
    ..........vvwww ..............V ....www.......w ...wwwwwwwwwwvw ...vwv.......vw
    ...wv...wwwwwww ...wv..wv.....w ..wv...v.wwwwww ..wv....wv....w ..wv....v.wwwww
    .www.....wv...V .vwV.....v....w .wv...........V .wv...........w .wv.....www...V
    .wv.....wwwwwww .wv.....vww#vww wwww.....vwwwvV w.wv.....wv.... w.w.v....wv....
    v.v......wv.... .........wv.... ........wwwv... ........vwwV... .........wv....
    .........wv.... .........wv.... .........wv.... .........wv.... .......wwwv....
    .....wwwvvV....
"""
KNIGHT = """
    ................or ...............orr ...............rrR ................RR
    ......w..........y ......ww.....sWWWy ......vww...sWWWsy .......vwwwsWWsssy
    ........VvvsWssssy ...........sWssssy ...........yyyyyyy ...........s######
    ...........s##ii## ...........Ssssss# ...........Ssszsz# ...........zSszsz#
    ....sWWWs...zSSSSS ..sWWWWsssS..ZZZZZ .sWWWssssSSzsWWWWs .sWsssssSSzsWWWsss
    .ssssSSSSzzsWWsssy .yyyyyyyyoZsWsssyy ..ZzzzzZ..ZsWssyyr ..sWsSz...SsssssyR
    ..sWsSz...Sssssssy ..zzzzZ...zSssssss .sWWsSz....zSSSsss .SssSz.....ZzzzSSS
    .sWsSz.....BBBBByy .sWsSz.....bbbbbyQ .yyyoo....sWWssSyy sWWssS....SsssSzrr
    sWsssS...zzzzzzZrr SsSsSz...sWWssSzry .zSSz....SsssSzZry ..........ZzzzZ.rr
    ..........sWsSz.Rr .........sWWssSz.R .........SsyySSz.. ..........zSSzZ...
    ..........sWsSz... ..........sWsSz... ..........sWsSz... ..........zzzzZ...
    ........sWWssSz... ......sWWsssSSz... ......zzzzzzzzZ...
"""
SUBMARINE = """
    ...........sWWi......... ...........sS........... ...........sS...........
    .........YYYyyo......... .........Yyyyyo......... ...r...YYYYYYYYYYYy.....
    ...rrYYYyyyyyyyyyyyyii.. W..RYyyyybbyyybbyyybcci. s..yyyyybcibybcibyybcijj
    SSzyyyyybijbybijbyybijjJ s..oyyyyybbyyybbyyybjjJJ W..RooyyyyyyyyyyyyyoJJJ.
    ...rroooooooooooooooJu.. ...R...bbbbbbbbbbbb.....
"""
SEA_LIFE = {
    "jellyfish": """
        ...fffff... .ffFFfpppp. fFFfppppppP ffp#ppp#ppP pppppppppPP .PPPPPPPPP.
        .f..p.f..p. .f..p.f..p. ..f.p..f.p. ..f..p.f..p .f...p.f...""",
    "clownfish": """
        .....rrr..... ....ooWoor... rr.oooWoooWo. orooooWoooW#o .ooWooWoooWoo orrWrrWrrrWrr
        rr..rrsrrrs.. ......rr.....""",
    "starfish": """
        .....p..... ....fpp.... ....fpP.... ffffpFppppP .fpFpppFpP. ..ppppppP..
        ...pFpFP... ..fppPppP.. ..fpP.ppP.. .fP.....pP.""",
    "seahorse": """
        ...l.L.. ..lLLLg. ..L#LLg. lLLLLLg. ...lLg.. ..llLg.i ..lLLgii ..llLg.i
        ...lLg.. ....Lg.. .Lg.Lg.. .g..Lg.. ..ggg...""",
    "urchin": """
        .....s..... .s...S...s. ..S.sss.S.. ...sWsSS... ..sWsSSSz.. sSss#S#SzSs
        ..sSSSSzz.. ...SSzzz... ..S.zzz.S.. .s...S...s. .....s.....""",
}
# Half of the ship, pointing up.
SHIP = """
    ........W ........W .......Ws .......Ws ......Wsc ......Wsi ......Wsj ..r...WsJ
    ..s..WWss ..s.WWsss ..sWWsrsS .WWWsrrsS WWssrrssS Wssrr.SsS rr....zSz r.....Zo.
"""
BUTTERFLY = """
    ..####.................#..... .#rrrr###...............#.... #rWWrrrrr##..............#...
    #rWrroooorr##............#... #rrroooooooor##...........#.. #rWroo####oooor#..........#..
    #rrro#iiii#yyoor##.........#. .#Wro#iWii#yyyoor#.........## .#rro#iiiJ#yyyyoor##......#W#
    .#rWro#JJ#yyy#yyyoor#.....### ..#rroo##yyyyy##yyyoo##....## ..#rWrooyyyyyyyy##yyyoo#..#yy
    ...#rrrooyyyyyyyyy##yyyo#.### ....#rWrrooooyyyyyyy##yyo##yy .....##rrrrroooooooooo##o####
    .......###################### ...........###NNNNppppppp##yy .........##NNNppppppp##pp####
    ........#NNWNppppWW##pppp##yy ........#NNNppppW##Wpppp#.### .......#NWNpp##pppppppN#..#yy
    .......#NNNp#ii#pppppNN#..### .......#NWNp#iJ#ppppNN#....#y ........#NNNp##ppNNNN#.....##
    ........#NNWNNNNNWNN#.......# .........#NNNNWNNN##......... ........#NN#######...........
    .......#NN#.................. ......#pN#................... ......###....................
"""
BOMB = "....y. ..zS.. .SzzZ. SszzZZ zzzZZZ .ZZZZ. ...... ......"
FLAME = ["..y.. ..yo. .oyo. oyYyo oYYYo .oYo.", ".y... .oy.. .oyyo oyYyo oYYYo .oYo."]


def pictures() -> dict[str, Picture]:
    sea = {name: padded(outlined(lettered(text)), 5) for name, text in SEA_LIFE.items()}
    sea["submarine"] = padded(outlined(lettered(SUBMARINE)), 6)
    return {name: enlarged(picture, 2) for name, picture in sea.items()} | {
        "skeleton": padded(outlined(mirrored(SKELETON)), 2),
        "knight": padded(outlined(mirrored(KNIGHT, ("Ws", "sS"))), 2),
        "ship": outlined(mirrored(SHIP, ("Wsr", "sSR"))),
        "butterfly": mirrored(BUTTERFLY.replace("#", "@")).crop((-1, -15, 59, 45)),
        "bomb": outlined(lettered(BOMB)),
        "flame 0": lettered(FLAME[0]),
        "flame 1": lettered(FLAME[1]),
    }
