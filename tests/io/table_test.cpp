// A text table gives the clean file's points or a message that names the cause.
#include "tests/io/scratch.hpp"

namespace dartfield::io::test {

TEST_CASE("tables are read as spreadsheets and scripts save them", "[io]") {
    const std::string text = GENERATE(
        "x,y\n0.5,-2\n30,1.25\n", "0.5,-2\n30,1.25", "  0.5 \t -2 \n+30   125e-2\n",
        "\xEF\xBB\xBFx,y\r\n0.5,-2\r\n30,1.25\r\n", "x,y\r0.5,-2\r30,1.25\r", "0.5 -2\r30 1.25\n",
        "0.5, -2\n30, 1.25\n", "0.5 ,-2\n30 ,1.25\n", "X;Y\n0,5;-2\n30;1,250\n",
        "0,5;-2\n30;1,25\n", "0,5 -2\n30 1,25\n", "x\ty\n0,5\t-2\n30\t1,25\n",
        "\"x\",\"y\"\n\"0,5\",\"-2\"\n\"30\",\"1,25\"\n", "x , y ,\n0.5 , -2 ,\n30 , 1.25 ,\n",
        "\nx,y\n\n0.5,-2\n,\n  \n30,1.25\n,,\n", "sep=;\nSurvey 7;\n;\nx;y\n0.5;-2\n30;1.25\n",
        "Trees of plot 7\n0.5 -2\n30 1.25\n", "2\n0.5 -2\n30 1.25\n",
        "# made today\nx,y\n0.5,-2\n# 7,7\n// a\n% b\n30,1.25\n", "# y x\n-2,0.5\n1.25,30\n",
        "//Y,X,R\n-2,0.5,9\n1.25,30,9\n", "# columns: id x y\nA 0.5 -2\nB 30 1.25\n",
        "# x and y are metres\n0.5 -2\n30 1.25\n", "Y [m] X [m]\n-2 0.5\n1.25 30\n",
        "X (m),Y (m)\n0.5,-2\n30,1.25\n", "x,y\nm,[m]\n0.5,-2\n30,1.25\n",
        ",y,x,radius\n0,-2,0.5,9\n1,1.25,30\n", "0.5,-2,oak\n30,1.25,elm\n",
        "name,x,y\n\"Oak, \"\"old\"\", tall\",0.5,-2\nCaf\xE9 12\",30,1.25\n",
        "name\tnote\tx\ty\nold oak\t\t0.5\t-2\n\t\t30\t1.25\n");
    CAPTURE(text);
    const PointCloud cloud = read_bytes("p.TXT", text);
    CHECK(cloud.xy == PointList{{0.5, -2}, {30, 1.25}});
    CHECK(cloud.dimension() == 2);
}

TEST_CASE("a third column is z, unless the header says otherwise", "[io]") {
    const std::string text = GENERATE("1 2 3\n", "1 2 3 255 0 0\n", "1\t2\t3 255\n",
                                      "Z,id,X,Y\n3,9,1,2\n", "//X Y Z R G B\n1 2 3 0 0 0\n");
    CAPTURE(text);
    const PointCloud cloud = read_bytes("p.xyz", text);
    CHECK(cloud.xy == PointList{{1, 2}});
    CHECK(cloud.z == std::vector{3.0});
    CHECK(cloud.dimension() == 3);
}

TEST_CASE("a table may have no rows", "[io]") {
    CHECK(read_bytes("p.csv", GENERATE("", "\n\n", "x,y", "# nothing\n")).xy.empty());
}

TEST_CASE("a damaged table is refused by its line", "[io]") {
    check_refusals("p.csv",
                   {
                       {"x,y\n1,2\n3,NaN\n", "line 3: y is \"NaN\""},
                       {"x,y\r\n\r\n-inf,2\r\n", "line 3: x is \"-inf\""},
                       {"x,y\r1,2\r1e999,2\r", "line 3: x is \"1e999\""},
                       {"x,y\n#N/A,#N/A\n1,2\n", "line 2: x is \"#N/A\""},
                       {"x,y\n1,2\n#DIV/0!,2\n", "line 3: x is \"#DIV/0!\""},
                       {"x,y\nn/a,n/a\n1,2\n", "line 2: x is \"n/a\""},
                       {"x,y\n(1),(2)\n", "line 2: x is \"(1)\""},
                       {"x;y\n1.234,5;2\n", "line 2: x is \"1.234,5\""},
                       {"x,y\n1,2\n3", "line 3: y is empty"},
                       {"x,y\n0,5,1,5\n", "line 2: the row has 4 values, but line 1 has 2"},
                       {"1 2 3 4\n1 3 4\n", "line 2: the row has 3 values"},
                       {"x,y,note\n1,2,\"two\nlines\"\n", "line 2: a quote is not closed"},
                       {"n/a,1\n2,3\n", "line 1: \"n/a,1\" is neither"},
                       {"about 1 2\n3 4\n", "line 1: \"about 1 2\" is neither"},
                       {"0.5\n3 4\n", "line 1: \"0.5\" is neither"},
                       {"3\n1 2\n3 4\n", "line 1: 3 points are announced, but 2 follow"},
                       {"x\n1\n2\n", "line 1: \"x\" is followed by no table"},
                       {std::string("\xFF\xFEx\0,\0y\0\n\0", 10), "UTF-8"},
                   });
}

TEST_CASE("a table that could mean two things is refused", "[io]") {
    check_refusals(
        "p.csv",
        {
            {"lat,lon\n1,2\n", "names x and y"},
            {",0,1\n0,0.5,0.5\n", "names x and y"},
            {"0,1\n0.5,0.5\n", "the numbers of the columns"},
            {"x,y,X\n1,2,3\n", "two columns are named x"},
            {"x\ty\n1,234\t5\n", "decimals or thousands"},
            {"x;y\n1.234;5\n6;7,5\n", R"(line 3: "7,5" has a comma, but "1.234" on line 2)"},
            {"1 0.5 0.5\n2 0.7 0.1\n3 0.2 0.9\n", "the number of the row"},
            {"1,2,n/a\n3,4,5\n", "line 2: the third value could be z"},
            {"id,x,y\n#17,1,2\n", "a comment or a point"},
            {"id,x,y\nA,1,2\nTotal,1,2\n", "line 3: the row \"Total\" looks like a summary"},
        });
}

TEST_CASE("a long table loses no row between chunks, and names its first fault", "[io]") {
    const std::string line_end = GENERATE("\n", "\r\n", "\r");
    std::string text = "x,y" + line_end;
    PointList points;
    for (int row = 0; row < 300000; ++row) {
        text += std::to_string(row) + ",7" + line_end;
        points.push_back({static_cast<double>(row), 7});
    }
    const bool complete = read_bytes("p.csv", text).xy == points;
    CHECK(complete);

    text[text.find("200000,7")] = '?';
    text[text.find("299999,7")] = '?';
    CHECK_THAT(read_refusal("p.csv", text), ContainsSubstring("line 200002:"));
}

TEST_CASE("a table of distances is read however it is laid out", "[io]") {
    const std::string text = GENERATE(
        "20,11,9\n11,2,1.5\n9,1.5,1\n", "20  11 9\n11 2 1.5\n 9 1.5 1",
        "20, 11, 9\n11, 2, 1.5\n9, 1.5, 1",
        "\xEF\xBB\xBF"
        "Spacing;;;\r\n;;;\r\n;Oak;Bush;Grass\r\nOak;20;11;9\r\nBush;11;2;1,5\r\nGrass;9;1,5;1\r\n",
        "oak bush grass\nold oak 20 11 9\nbush 11 2 1.5\ngrass 9 1.5 1\n",
        "# metres\nclass 1\t20\t11\t9\nclass 2\t11\t2\t1.5\nclass 3\t9\t1.5\t1\n",
        ",0,1,2\n0,20,11,9\n1,11,2,1.5\n2,9,1.5,1\n", "0,1,2\n20,11,9\n11,2,1.5\n9,1.5,1\n",
        "r,20,2,1\n20,20,11,9\n2,11,2,1.5\n1,9,1.5,1\n", ",1,2,3\n1,20,11,9\n2,,2,1.5\n3,,,1\n",
        "20\n11,2\n9,1.5,1\n", "a,20,,\nb,11,2,\nc,9,1.5,1\n", "20,11,9\n,2,1.5\n,,1\n",
        "20 11 9\n   2 1.5\n     1\n");
    CAPTURE(text);
    CHECK(read_distances(Scratch().file("d.csv", text)) ==
          std::vector<double>{20, 11, 9, 11, 2, 1.5, 9, 1.5, 1});
}

TEST_CASE("a table of distances that is not one is refused", "[io]") {
    check_refusals("d.csv", read_distances,
                   {{"", "no table"},
                    {"oak,bush\n", "no table"},
                    {"20,11\n11,2\n9,1\n", "line 1: \"20,11\" does not fit a table of 3 rows"},
                    {"20,11,9\n11,2\n9,1.5,1\n", "line 2"},
                    {",11\n11,2\n", "line 2"},
                    {"20,11\n11,\n", "line 2"},
                    {"2O,11\n11,2\n", "line 2"},
                    {"n/a,11,9\n11,2,1.5\n9,1.5,1\n", "line 1"},
                    {"20,,9\n11,2,1\n9,1,1\n", "line 1: a distance is missing"},
                    {"20,11\n11,2m\n", "line 2: a distance is \"2m\""},
                    {"20,nan\n11,2\n", "\"nan\""},
                    {"20,-1\n-1,2\n", "\"-1\""},
                    {"20,11\nn/a,n/a\n", "line 2: \"n/a,n/a\" holds no distance"},
                    {"2,000\t1,500\n1,500\t1,000\n", "decimals or thousands"}});
}

}  // namespace dartfield::io::test
