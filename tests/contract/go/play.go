// Takes a URL, an app's key and its player's id. Edits both, plays a game, and prints a copy's id.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log"
	"os"

	ludo "github.com/GIT_USER_ID/GIT_REPO_ID"
)

func ok[Reply, Response any](reply Reply, _ Response, err error) Reply {
	if err != nil {
		log.Fatal(err)
	}
	return reply
}

func as(token string) context.Context {
	return context.WithValue(context.Background(), ludo.ContextAccessToken, token)
}

func main() {
	configuration := ludo.NewConfiguration()
	configuration.Servers[0].URL = os.Args[1]
	api := ludo.NewAPIClient(configuration)
	anyone, app, playerId := context.Background(), as(os.Args[2]), os.Args[3]

	settings := ludo.EditAppRequest{Guests: ludo.PtrBool(true)}
	ok(api.AppAPI.EditApp(app).EditAppRequest(settings).Execute())
	renaming := ludo.EditPlayerRequest{Name: ludo.PtrString("Zoë")}
	ok(api.PlayersAPI.EditPlayer(app, playerId).EditPlayerRequest(renaming).Execute())
	ok(api.GamesAPI.CreateGame(anyone).CreateGameRequest(ludo.CreateGameRequest{}).Execute())

	created := ok(api.GamesAPI.CreateGame(anyone).CreateGameRequest(ludo.CreateGameRequest{
		Rules: &ludo.Rules{Preset: ludo.PtrString("beads"), Arms: ludo.PtrInt32(5), Dice: ludo.PtrString("two")},
		Seats: []ludo.SeatRequest{{Color: ludo.PtrString("green")}, {Color: ludo.PtrString("purple")}},
		Test:  &ludo.GameControls{Seed: ludo.PtrString("generated")},
	}).Execute())
	game := created.Game

	stale := ludo.RollRequest{ExpectedVersion: ludo.PtrInt32(0)}
	_, _, err := api.PlayAPI.Roll(as(created.SeatTokens["purple"]), game.Id).RollRequest(stale).Execute()
	var refusal *ludo.GenericOpenAPIError
	if !errors.As(err, &refusal) || refusal.Model().(ludo.Problem).Code != "version_conflict" {
		log.Fatal("not a version conflict: ", err)
	}

	for game.Turn != nil {
		seat, key := as(created.SeatTokens[game.Turn.Color]), rand.Text()
		if game.Turn.Phase == "roll" {
			game = ok(api.PlayAPI.Roll(seat, game.Id).IdempotencyKey(key).Execute()).Game
		} else {
			legal := game.Turn.LegalMoves[0]
			move := ludo.MoveRequest{Piece: legal.Piece, Die: legal.Die}
			game = ok(api.PlayAPI.Move(seat, game.Id).IdempotencyKey(key).MoveRequest(move).Execute()).Game
		}
	}

	record := ok(api.RecordsAPI.GetRecord(anyone, game.Id).Execute())
	copying := api.RecordsAPI.ImportGame(anyone).ImportRequest(ludo.ImportRequest{Record: *record})
	fmt.Println(ok(copying.Execute()).Game.Id)
}
